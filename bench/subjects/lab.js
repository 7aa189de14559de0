import { FOV, HEIGHT, SHADOW_SIZE, WIDTH, job, race } from './workload.js';

await import(`${location.origin}/dist/pipeline-lab.js`);
const lab = document.createElement('pipeline-lab');
const state = {
  playing: false,
  ground: false,
  prepass: job.variant === 'prepass',
  'camera.fov': FOV,
  'camera.target': job.orbit.target,
  'shadow.size': SHADOW_SIZE,
};
Object.assign(lab, { controls: 'none', backend: job.backend, src: job.src, state });
Object.assign(lab.style, { width: `${WIDTH}px`, height: `${HEIGHT}px` });
document.body.append(lab);
await lab.ready;

await race({
  draw(eye, towardSun) {
    lab.set({ 'camera.eye': eye, 'light.from': towardSun });
    lab.draw();
  },
  finish: () => lab.finish(),
});
