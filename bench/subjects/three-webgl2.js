import { WebGLRenderer } from 'three';
import { sceneFor } from './three-scene.js';
import { addCanvas, drain, race } from './workload.js';

const renderer = new WebGLRenderer({ canvas: addCanvas(), antialias: true });
const gl = /** @type {WebGL2RenderingContext} */ (renderer.getContext());
await race({ draw: await sceneFor(renderer), finish: () => drain(gl) });
