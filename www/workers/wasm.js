// The worker's wasm after `wasm-pack build`. `npm run build` puts wasm.dist.js in this file's place.
import { loadWasm } from '../parts.js';

export const loadImporter = () => loadWasm('webgpu');
export const loadShaderTools = loadImporter;
