import { WebGLRenderer } from 'three';
import { sceneFor } from './three-scene.js';
import { addCanvas, drain, race } from './workload.js';

const renderer = new WebGLRenderer({ canvas: addCanvas(), antialias: true });
await race({ draw: await sceneFor(renderer), finish: () => drain(renderer.getContext()) });
