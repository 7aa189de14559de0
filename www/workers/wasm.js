// The worker's wasm after `wasm-pack build`. `npm run build` puts wasm.dist.js in this file's place.
import { message } from '../failure.js';
import { loadWasm } from '../parts.js';

/** @import { Decode } from '../types.js' */

export const loadImporter = () => loadWasm('webgpu');
export const loadFolders = loadImporter;
export const loadSimplifier = loadImporter;
export const loadShaderTools = loadImporter;

/** @type {(decoder: 'draco' | 'meshopt') => Promise<Decode>} They are npm packages. */
export const loadDecoder = (decoder) => Promise.reject(message('model.needsBuild', { decoder }));
