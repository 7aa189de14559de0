// The page's part in the benchmark: it opens both back ends, and makes what src/lessons/compare/ times.
import { ignore, message } from '../../base/message.js';
import { plainWebGl2, plainWebGpu } from './plain.js';

/** @import { Backend, Device, Handle, MeasureOptions } from '../../base/types.js' */
/** @import { Twin } from './twin.js' */

/** @type {(figure: Handle) => Promise<{ devices: Device[], missing: string[] }>} With why any other is missing. */
export async function bothDevices(figure) {
  const backends = /** @type {Backend[]} */ (['webgpu', 'webgl2']);
  const outcomes = await Promise.allSettled(backends.map((backend) => figure.device(backend)));
  return {
    devices: outcomes.flatMap((it) => (it.status === 'fulfilled' ? [it.value] : [])),
    missing: outcomes.flatMap((it) => (it.status === 'rejected' ? [it.reason.message] : [])),
  };
}

/** @type {(device: Device, task: any) => InstanceType<Device['wasm']['Figure']>} A figure that is not on the page. */
function openScene({ wasm, gpu }, { lesson, state, size: [width, height] }) {
  const figure = new wasm.Figure(gpu, true);
  figure.attach(gpu, document.createElement('canvas'));
  figure.resize(width, height);
  const { stateError } = figure.open(lesson, JSON.stringify(state), '', '');
  if (!stateError) return figure;
  figure.free();
  throw stateError;
}

/** @type {(device: Device, task: any, question: string, args?: unknown) => Promise<unknown>} */
async function askScene(device, task, question, args) {
  const figure = openScene(device, task);
  return figure.ask(question, args).finally(() => figure.free());
}

/** @param {{ draw: () => boolean }} figure A frame that was skipped must not be timed as a quick one. */
function draw(figure) {
  if (!figure.draw()) throw message('device.lost');
}

/** What a workload has that is drawn from JavaScript. */
const UNTIMED = { timeOnGpu: async () => 'NoTimer', labels: () => ({}) };

/** @type {Record<string, (device: Device, task: any) => Promise<unknown>>} By the `kind` of Rust's `Task`. */
const TASKS = {
  offscreen: (device, task) => askScene(device, task, 'workload'),
  query: (device, task) => askScene(device, task, task.query, Math.random()),
  async presented(device, task) {
    const figure = openScene(device, task);
    await figure.compile();
    return { ...UNTIMED, draw: () => draw(figure), drain: () => device.gpu.finish(), free: () => figure.free() };
  },
  plain: async ({ backend, gpu }, { shader, objects }) => ({
    ...UNTIMED,
    ...(backend === 'webgpu'
      ? plainWebGpu(/** @type {GPUDevice} */ (gpu.raw()), shader, objects)
      : plainWebGl2(objects)),
  }),
  async startUp(shared, task) {
    const start = performance.now();
    const device = await shared.openAnother();
    let figure;
    try {
      figure = openScene(device, task);
      await figure.compile();
      draw(figure);
      await device.gpu.finish();
      return performance.now() - start;
    } finally {
      figure?.free();
      device.gpu.free();
      device.destroy();
    }
  },
};

/** @param {Device} device The size of its wasm, gzipped here, if that can be fetched again. */
async function downloadBytes({ rendererUrl }) {
  const response = await fetch(rendererUrl).catch(ignore);
  if (!response?.ok || !response.body) return null;
  return (await new Response(response.body.pipeThrough(new CompressionStream('gzip'))).arrayBuffer()).byteLength;
}

/** @type {(name: 'benchmark' | 'decision', figure: Handle, twin: Twin, options: MeasureOptions) => Promise<unknown>} */
export async function measureBoth(name, figure, twin, options) {
  const [{ devices, missing }, failure] = await Promise.all([bothDevices(figure), twin.failure]);
  const hasBoth = devices.length > 1;
  if (hasBoth && !failure) await twin.match().then(() => twin.element.capture());
  const [problem] = [...figure.problems(), ...(hasBoth ? (failure ? [failure] : twin.element.problems()) : [])];
  if (problem) missing.push(figure.text.of('compare.unsound', { why: problem.message }));
  const describe = async (/** @type {Device} */ device) => {
    const { backend, adapter, gpu } = device;
    return { backend, adapter, features: gpu.features(), downloadBytes: await downloadBytes(device) };
  };
  /** @param {{ kind: string, backend: Backend, size?: number[] }} task */
  async function perform(task) {
    if (task.kind !== 'figure') return TASKS[task.kind](await figure.device(task.backend), task);
    if (hasBoth && !problem) await twin.match();
    const side = task.backend === twin.backend ? figure.handleOf(twin.element) : figure;
    return side?.ask('workload', task.size);
  }
  const sides = await Promise.all(devices.map(describe));
  // The first figure refuses to measure what it cannot draw itself.
  const unable = problem && twin.backend;
  return figure.measure(name, { ...options, sides, missing, hasFigure: !problem, unable, perform });
}
