// One device for each back end, shared by all figures of the page, and replaced when it is lost.
import { asMessage, message } from './failure.js';
import { loadWasm } from './parts.js';

/** @import { Backend, Message, Wasm } from './types.js' */

/**
 * @typedef {object} SharedDevice
 * @property {Backend} backend
 * @property {Wasm} wasm
 * @property {import('../pkg/pipeline_lab.js').Device} device
 * @property {EventTarget} events Sends `lost` once, and `error` with the browser's text.
 * @property {Promise<unknown>} lost
 * @property {boolean} isLost
 * @property {() => void} retire Makes its figures move to a new one, as if it were lost.
 * @property {() => () => void} hold A retired device is destroyed when the last figure lets go.
 */

const MAX_LOSSES = 6;
const LOSS_WINDOW_MS = 30_000;

/** @type {Map<Backend, Promise<SharedDevice>>} */
const devices = new Map();
/** @type {{ backend: Backend, time: number }[]} */
const losses = [];
let courseExpected = false;

/**
 * On WebGPU, `overview` has a small build to itself, and the other lessons and the inspector share a larger one.
 * This says that the page will need the larger, so that a device that is not yet open is opened with it.
 */
export function expectCourse() {
  courseExpected = true;
}

/** Moves the page's figures to the larger build, if they are on the small one. */
export async function requireCourse() {
  expectCourse();
  const shared = await devices.get('webgpu')?.catch(() => undefined);
  if (!shared || 'inspect' in shared.wasm.Figure.prototype) return;
  // If the download fails, they stay where they are.
  await loadWasm('webgpu-course').catch((cause) => {
    courseExpected = false;
    throw cause;
  });
  shared.retire();
}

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
    if (why.key.startsWith('build.')) throw why;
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
  const report = (/** @type {string} */ detail) => events.dispatchEvent(new CustomEvent('error', { detail }));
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
 * @param {(text: string) => void} report
 */
export const openApart = (backend, report = () => {}) => (backend === 'webgpu' ? openWebGpu : openWebGl2)(report);

/** @param {(text: string) => void} report */
async function openWebGpu(report) {
  if (!navigator.gpu) throw message(isSecureContext ? 'webgpu.missing' : 'webgpu.insecure');
  // Asking now lets the browser start its GPU process during the download.
  const adapter = navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
  const loading = loadWasm(courseExpected ? 'webgpu-course' : 'webgpu');
  loading.catch(() => {});
  if (!(await adapter)) throw message('webgpu.noAdapter');

  const wasm = await loading;
  const device = await wasm.Device.open(undefined, navigator.gpu.getPreferredCanvasFormat() === 'bgra8unorm', report);
  device.webgpu().addEventListener('uncapturederror', (event) => report(event.error.message));
  return { wasm, device, lost: /** @type {Promise<unknown>} */ (device.webgpu().lost) };
}

/** @param {(text: string) => void} report */
async function openWebGl2(report) {
  const loading = loadWasm('webgl2');
  loading.catch(() => {});
  // wgpu has its own depth and samples, and would leave these options at their costly defaults.
  const canvas = globalThis.OffscreenCanvas && new OffscreenCanvas(1, 1);
  const options = { alpha: false, antialias: false, depth: false, powerPreference: 'high-performance' };
  if (!canvas?.getContext('webgl2', options)) throw message('webgl2.missing');

  const lost = new Promise((resolve) => canvas.addEventListener('webglcontextlost', resolve));
  const wasm = await loading;
  return { wasm, device: await wasm.Device.open(canvas, false, report), lost };
}
