// One device for each back end, shared by all figures of the page, and replaced when it is lost.
import { asMessage, message } from './failure.js';
import { loadWasm } from './parts.js';

/** @import { Backend, Message, Wasm } from './types.js' */

/**
 * @typedef {object} SharedDevice
 * @property {Backend} backend
 * @property {Wasm} wasm
 * @property {import('../pkg/pipeline_lab.js').Device} device
 * @property {EventTarget} events Sends `lost` once, and `error` with a message.
 * @property {Promise<unknown>} lost
 * @property {boolean} isLost
 * @property {() => void} retire Makes its figures move to a new one, as if it were lost.
 * @property {() => () => void} hold A retired device is destroyed when the last figure lets go.
 */

/** @typedef {(reason: string, isOfMemory?: boolean) => void} Report */

const MAX_LOSSES = 6;
const LOSS_WINDOW_MS = 30_000;

/** @type {Map<Backend, Promise<SharedDevice>>} */
const devices = new Map();
/** @type {{ backend: Backend, time: number }[]} */
const losses = [];

/** On WebGPU, each build does all that the one before it does. A larger one is known by a method of its figures. */
const BUILDS = /** @type {const} */ (['webgpu', 'webgpu-models', 'webgpu-course']);
const MARKS = { 'webgpu-models': 'showModel', 'webgpu-course': 'inspect' };
/** @type {Set<string>} */
const expected = new Set(['webgpu']);

/**
 * Says that the page will need a larger build, so that a device that is not yet open is opened with it.
 * @param {keyof typeof MARKS} build
 */
export function expectBuild(build) {
  expected.add(build);
}

/**
 * Moves the page's figures to a larger build, unless they are on one that does as much.
 * @param {keyof typeof MARKS} build
 */
export async function requireBuild(build) {
  expectBuild(build);
  const shared = await devices.get('webgpu')?.catch(() => undefined);
  if (!shared || MARKS[build] in shared.wasm.Figure.prototype) return;
  // If the download fails, they stay where they are.
  await loadExpected().catch((cause) => {
    expected.delete(build);
    throw cause;
  });
  shared.retire();
}

const loadExpected = () => loadWasm(BUILDS.findLast((build) => expected.has(build)) ?? 'webgpu');

/**
 * @param {string} choice The `backend` attribute.
 * @returns {Promise<{ shared: SharedDevice, fallback?: Message }>} `fallback` says why `auto` is not WebGPU.
 */
export async function chooseDevice(choice) {
  if (choice === 'webgpu' || choice === 'webgl2') return { shared: await share(choice) };
  if (choice !== 'auto') {
    throw message('attribute.choice', { name: 'backend', value: choice, values: ['auto', 'webgpu', 'webgl2'] });
  }
  try {
    return { shared: await share('webgpu') };
  } catch (cause) {
    const why = asMessage(cause);
    if (why.key.startsWith('build.') || why.key === 'device.keepsFailing') throw why;
    const shared = await share('webgl2').catch((second) => {
      throw asMessage(second).key === 'webgl2.missing' ? message('device.neither', { why }) : second;
    });
    return { shared, fallback: message('device.fallback', { why }) };
  }
}

/** @param {Backend} backend */
function share(backend) {
  const shared = devices.get(backend) ?? open(backend);
  devices.set(backend, shared);
  shared.catch(() => devices.delete(backend));
  return shared;
}

/**
 * @param {Backend} backend
 * @returns {Promise<SharedDevice>}
 */
async function open(backend) {
  const recent = losses.filter((loss) => loss.backend === backend && performance.now() - loss.time < LOSS_WINDOW_MS);
  if (recent.length >= MAX_LOSSES) throw message('device.keepsFailing');

  const events = new EventTarget();
  let isExhausted = false;
  /** @type {Report} */
  const report = (reason, isOfMemory) => {
    // Every use of what could not be made is a further error, which would hide the cause.
    isExhausted ||= Boolean(isOfMemory);
    const detail = isExhausted ? message('device.outOfMemory') : message('device.error', { reason });
    events.dispatchEvent(new CustomEvent('error', { detail }));
  };
  const { wasm, device, lost } = await openApart(backend, report);
  let holders = 0;
  const destroyIfUnused = () => shared.isLost && !holders && backend === 'webgpu' && device.webgpu().destroy();
  /** @type {SharedDevice} */
  const shared = {
    backend,
    wasm,
    device,
    events,
    lost: new Promise((resolve) => events.addEventListener('lost', resolve)),
    isLost: false,
    retire() {
      if (shared.isLost) return;
      shared.isLost = true;
      devices.delete(backend);
      events.dispatchEvent(new Event('lost'));
      destroyIfUnused();
    },
    hold() {
      holders++;
      return () => {
        holders--;
        destroyIfUnused();
      };
    },
  };
  lost.then(() => {
    if (!shared.isLost) losses.push({ backend, time: performance.now() });
    shared.retire();
  });
  return shared;
}

/**
 * A device that is not shared.
 * @param {Backend} backend
 * @param {Report} report
 */
export const openApart = (backend, report = () => {}) => (backend === 'webgpu' ? openWebGpu : openWebGl2)(report);

/** @param {Report} report */
async function openWebGpu(report) {
  if (!navigator.gpu) throw message(isSecureContext ? 'webgpu.missing' : 'webgpu.insecure');
  // Asking now lets the browser start its GPU process during the download.
  const adapter = navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
  const loading = loadExpected();
  loading.catch(() => {});
  if (!(await adapter)) throw message('webgpu.noAdapter');

  const wasm = await loading;
  const device = await wasm.Device.open(undefined, navigator.gpu.getPreferredCanvasFormat() === 'bgra8unorm', report);
  device.webgpu().addEventListener('uncapturederror', ({ error }) => report(error.message, error instanceof GPUOutOfMemoryError));
  return { wasm, device, lost: /** @type {Promise<unknown>} */ (device.webgpu().lost) };
}

/** @param {Report} report */
async function openWebGl2(report) {
  // `getContext` may hold this thread while the GPU's process starts, and a model's worker could not start meanwhile.
  const wasm = await loadWasm('webgl2');
  // wgpu has its own depth and samples, and would leave these options at their costly defaults.
  const canvas = globalThis.OffscreenCanvas && new OffscreenCanvas(1, 1);
  const options = { alpha: false, antialias: false, depth: false, powerPreference: 'high-performance' };
  const gl = /** @type {WebGL2RenderingContext | undefined} */ (canvas?.getContext('webgl2', options));
  if (!gl) throw message('webgl2.missing');
  hintStaticBuffers(gl);

  const lost = new Promise((resolve) => canvas.addEventListener('webglcontextlost', resolve));
  return { wasm, device: await wasm.Device.open(canvas, false, report), lost };
}

/**
 * wgpu calls every buffer dynamic, and ANGLE then draws from it far more slowly.
 * @param {WebGL2RenderingContext} gl
 */
function hintStaticBuffers(gl) {
  /** @type {(target: number, size: any, usage: number) => void} */
  const bufferData = (target, size, usage) =>
    Object.getPrototypeOf(gl).bufferData.call(gl, target, size, usage === gl.DYNAMIC_DRAW ? gl.STATIC_DRAW : usage);
  Object.assign(gl, { bufferData });
}
