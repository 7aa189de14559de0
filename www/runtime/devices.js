// One device for each back end, shared by all figures of the page, and replaced when it is lost.
import { IS_CHROMIUM } from '../base/engine.js';
import { asMessage, ignore, message } from '../base/message.js';
import { loadRenderer, rendererUrl } from './parts.js';

/** @import { Backend, Message, Wasm } from '../base/types.js' */

const MAX_LOSSES = 6;
const LOSS_WINDOW_MS = 30_000;
/** How long work that has failed waits for the browser to announce that the device is lost. */
const LOSS_NOTICE_MS = 2000;

/** @type {Map<Backend, Promise<Device>>} */
const shared = new Map();
/** @type {{ backend: Backend, time: number }[]} */
const losses = [];

/** Sends `lost` once, and `error` with a message as its detail. */
export class Device extends EventTarget {
  isLost = false;
  #isOutOfMemory = false;

  /**
   * A device of one's own. Figures use `chooseDevice`.
   * @param {Backend} backend
   */
  static async open(backend) {
    /** @type {Device | undefined} */
    let device = undefined;
    /** @type {OnError} */
    const onError = (reason, isOutOfMemory) => device && device.#report(reason, isOutOfMemory);
    return (device = new Device(backend, await (backend === 'webgpu' ? openWebGpu : openWebGl2)(onError)));
  }

  /**
   * @param {Backend} backend
   * @param {Opened} opened
   */
  constructor(backend, { wasm, gpu, lost, destroy }) {
    super();
    this.backend = backend;
    this.wasm = wasm;
    this.gpu = gpu;
    this.destroy = destroy;
    lost.then(() => {
      this.isLost = true;
      this.dispatchEvent(new Event('lost'));
    });
  }

  /** Its name, of which a browser may tell little or nothing. */
  get adapter() {
    const raw = this.gpu.raw();
    if ('queue' in raw) {
      const { vendor, architecture, description, isFallbackAdapter } = raw.adapterInfo ?? {};
      return [vendor, architecture, description, isFallbackAdapter && 'fallback'].filter(Boolean).join(' ');
    }
    // Firefox tells it plainly, and warns if the extension is asked for.
    const plain = `${raw.getParameter(raw.RENDERER)}`;
    const extension = plain.startsWith('WebKit') && raw.getExtension('WEBGL_debug_renderer_info');
    return extension ? `${raw.getParameter(extension.UNMASKED_RENDERER_WEBGL)}` : plain;
  }

  get rendererUrl() {
    return rendererUrl(this.backend);
  }

  openAnother = () => Device.open(this.backend);

  /**
   * Runs `work`, which may never end if the device is lost meanwhile.
   * @template T
   * @param {() => T | Promise<T>} work
   * @returns {Promise<{ result: T } | undefined>} Nothing if the device was lost.
   */
  async attempt(work) {
    const done = new AbortController();
    const lost = new Promise((resolve) => this.addEventListener('lost', () => resolve(undefined), done));
    try {
      return await Promise.race([(async () => ({ result: await work() }))(), lost]);
    } catch (cause) {
      if (asMessage(cause).key === 'device.lost' && !this.isLost) {
        await Promise.race([lost, new Promise((resolve) => setTimeout(resolve, LOSS_NOTICE_MS))]);
      }
      if (!this.isLost) throw cause;
    } finally {
      done.abort();
    }
  }

  /** @type {OnError} */
  #report(reason, isOutOfMemory = false) {
    // Every use of what could not be made is a further error, which would hide the cause.
    this.#isOutOfMemory ||= isOutOfMemory;
    const detail = this.#isOutOfMemory ? message('device.outOfMemory') : message('device.error', { reason });
    this.dispatchEvent(new CustomEvent('error', { detail }));
  }
}

/**
 * @param {string} choice The `backend` attribute.
 * @returns {Promise<{ device: Device, fallback?: Message }>} `fallback` says why `auto` is not WebGPU.
 */
export async function chooseDevice(choice) {
  if (choice === 'webgpu' || choice === 'webgl2') return { device: await share(choice) };
  if (choice !== 'auto')
    throw message('attribute.choice', { name: 'backend', value: choice, values: ['auto', 'webgpu', 'webgl2'] });
  try {
    return { device: await share('webgpu') };
  } catch (cause) {
    const why = asMessage(cause);
    if (/^(build|download)\.|^device\.keepsFailing/.test(why.key)) throw why;
    const device = await share('webgl2').catch((second) => {
      throw asMessage(second).key === 'webgl2.missing' ? message('device.neither', { why }) : second;
    });
    return { device, fallback: message('device.fallback', { why }) };
  }
}

/** @param {Backend} backend */
async function share(backend) {
  const known = shared.get(backend);
  if (known) return known;
  const recent = losses.filter((loss) => loss.backend === backend && performance.now() - loss.time < LOSS_WINDOW_MS);
  if (recent.length >= MAX_LOSSES) throw message('device.keepsFailing');

  const opening = Device.open(backend);
  shared.set(backend, opening);
  const forget = () => shared.delete(backend);
  const onLost = () => forget() && losses.push({ backend, time: performance.now() });
  opening.then((device) => device.addEventListener('lost', onLost), forget);
  return opening;
}

/** @typedef {(reason: string, isOutOfMemory?: boolean) => void} OnError */
/** @typedef {{ wasm: Wasm, gpu: Wasm['Device']['prototype'], lost: Promise<unknown>, destroy: () => void }} Opened */

/** @type {(onError: OnError) => Promise<Opened>} */
async function openWebGpu(onError) {
  if (!navigator.gpu) throw message(isSecureContext ? 'webgpu.missing' : 'webgpu.insecure');
  // Asking now lets the browser start its GPU process during the download.
  const asking = navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
  const loading = loadRenderer('webgpu');
  loading.catch(ignore);
  const adapter = await asking;
  if (!adapter) throw message('webgpu.noAdapter');

  const wasm = await loading;
  const prefersBgra = navigator.gpu.getPreferredCanvasFormat() === 'bgra8unorm';
  const gpu = await wasm.Device.open(adapter, undefined, prefersBgra, onError);
  const device = /** @type {GPUDevice} */ (gpu.raw());
  device.addEventListener('uncapturederror', ({ error }) =>
    onError(error.message, error instanceof GPUOutOfMemoryError),
  );
  return { wasm, gpu, lost: device.lost, destroy: () => device.destroy() };
}

/** @type {(onError: OnError) => Promise<Opened>} */
async function openWebGl2(onError) {
  // `getContext` may hold this thread while the GPU's process starts, and a model's worker could not start meanwhile.
  const wasm = await loadRenderer('webgl2');
  const gl = createContext();
  if (!gl) throw message('webgl2.missing');
  const { canvas } = gl;
  const lost = new Promise((resolve) => canvas.addEventListener('webglcontextlost', resolve));
  const destroy = () => gl.getExtension('WEBGL_lose_context')?.loseContext();
  return { wasm, gpu: await wasm.Device.open(undefined, canvas, false, onError), lost, destroy };
}

/**
 * The one context of all figures, on a canvas that is not on the page. src/web/renderer/canvas.rs says how a picture leaves it.
 * @returns {WebGL2RenderingContext | null}
 */
function createContext() {
  // wgpu has its own depth and samples, and would leave these options at their costly defaults.
  /** @type {WebGLContextAttributes} */
  const options = { alpha: false, antialias: false, depth: false, powerPreference: 'high-performance' };
  // Only Chromium hands on an OffscreenCanvas's picture without reading it back.
  const handsOverBitmaps = IS_CHROMIUM && 'OffscreenCanvas' in globalThis;
  const offscreen = handsOverBitmaps && new OffscreenCanvas(1, 1).getContext('webgl2', options);
  return offscreen || document.createElement('canvas').getContext('webgl2', options);
}
