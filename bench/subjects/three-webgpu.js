import { WebGPURenderer } from 'three/webgpu';
import { sceneFor } from './three-scene.js';
import { addCanvas, race } from './workload.js';

const renderer = new WebGPURenderer({ canvas: addCanvas(), antialias: true });
await renderer.init();
const { queue } = Reflect.get(renderer.backend, 'device');
await race({ draw: await sceneFor(renderer), finish: () => queue.onSubmittedWorkDone() });
