import { FOV, HEIGHT, SHADOW_SIZE, WIDTH, job, race } from './workload.js';

await import(`${location.origin}/dist/pipeline-lab.js`);
const lab = document.createElement('pipeline-lab');
const state = {
  playing: false,
  ground: false,
  prepass: false,
  'camera.fov': FOV,
  'camera.target': job.orbit.target,
  'shadow.size': SHADOW_SIZE,
  ...(!job.hasSky && { background: '#000000' }),
  ...job.state,
};
Object.assign(lab, { controls: 'none', backend: job.backend, src: job.src, state });
Object.assign(lab.style, { width: `${WIDTH}px`, height: `${HEIGHT}px` });
document.body.append(lab);
await lab.ready;

/**
 * How far the picture is from the exact one, and what each pass drew.
 * @param {boolean} withPasses
 */
async function notes(withPasses) {
  const passes = withPasses ? (await lab.stats()).passes : [];
  const { data } = await lab.capture();
  await lab.set({ lod: 0, culling: 'off' });
  const exact = (await lab.capture()).data;
  const mean = data.reduce((sum, byte, at) => sum + Math.abs(byte - exact[at]), 0) / (WIDTH * HEIGHT * 3);
  return [
    `differs by ${mean.toFixed(2)}`,
    ...passes.map((it) => `${it.name} ${it.draws}/${it.primitives}/${it.gpuMs?.toFixed(2)}`),
  ].join('; ');
}
Object.assign(window, { notes });

await race({
  draw(eye, towardSun) {
    lab.set({ 'camera.eye': eye, 'light.from': towardSun });
    lab.draw();
  },
  finish: () => lab.finish(),
  // It waits for the levels of detail.
  settle: () => lab.capture(),
});
