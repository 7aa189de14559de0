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
 */

const MAX_LOSSES = 6;
const LOSS_WINDOW_MS = 30_000;

/** @type {Map<Backend, Promise<SharedDevice>>} */
const devices = new Map();
/** @type {{ backend: Backend, time: number }[]} */
const losses = [];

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
  const { wasm, device, lost } = await (backend === 'webgpu' ? openWebGpu : openWebGl2)(report);
  const announced = lost.then(() => {
    losses.push({ backend, time: performance.now() });
    devices.delete(backend);
    shared.isLost = true;
    events.dispatchEvent(new Event('lost'));
  });
  /** @type {SharedDevice} */
  const shared = { backend, wasm, device, events, lost: announced, isLost: false };
  return shared;
}

/** @param {(text: string) => void} report */
async function openWebGpu(report) {
  if (!navigator.gpu) throw message(isSecureContext ? 'webgpu.missing' : 'webgpu.insecure');
  // Asking now lets the browser start its GPU process during the download.
  const adapter = navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
  const loading = loadWasm('webgpu');
  loading.catch(() => {});
  if (!(await adapter)) throw message('webgpu.noAdapter');

  const wasm = await loading;
  const device = await wasm.Device.open(false, new OffscreenCanvas(1, 1), report);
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
  return { wasm, device: await wasm.Device.open(true, canvas, report), lost };
}
