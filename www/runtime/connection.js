// Rust's figure, with the device and the canvas that it draws on. Each of the three can be replaced.
import { message } from '../base/message.js';
import { chooseDevice } from './devices.js';

/** @import { Figure, Status } from '../base/types.js' */
/** @import { Device } from './devices.js' */
/** @import { LifecycleHost } from './lifecycle.js' */
/** @import { Model } from './model.js' */
/** @import { Reports } from './reports.js' */

/** Work that has lost this many devices is probably the cause. */
export const MAX_ATTEMPTS = 6;

/**
 * @typedef {object} Owner
 * @property {() => Model | undefined} openModel
 * @property {() => void} onConnected
 */

export class Connection {
  /** @type {Device | undefined} */
  device;
  /** @type {Figure | undefined} It is made with the first device, and lasts until the back end changes. */
  figure;
  /** @type {HTMLCanvasElement | undefined} */
  canvas;
  /** The `backend` attribute that it was made for. It is empty while another is being made. */
  backend = '';

  #host;
  #reports;
  #owner;
  /** @type {Status | undefined} */
  #status;
  /** Of steps on a device, since one last ended with the device alive. */
  #attempts = 0;

  /**
   * @param {LifecycleHost} host
   * @param {Reports} reports
   * @param {Owner} owner
   */
  constructor(host, reports, owner) {
    this.#host = host;
    this.#reports = reports;
    this.#owner = owner;
  }

  /** @returns {Status | undefined} The figure's, which is kept until `forgetStatus`. */
  get status() {
    return (this.#status ??= this.figure?.status());
  }

  forgetStatus() {
    this.#status = undefined;
  }

  /** @type {(backend: string, signal: AbortSignal) => Promise<void>} */
  async connect(backend, signal) {
    const [{ device, fallback }] = await Promise.all([chooseDevice(backend), this.#host.prepare()]);
    // In dist/, each back end has a renderer of its own, which needs its own copy of what the reader has.
    const model = this.#owner.openModel();
    const isOtherRenderer = device.wasm !== this.device?.wasm;
    const scene =
      isOtherRenderer && model?.imported
        ? await device.wasm.ReceivedScene.from(device.gpu, model.imported.scene)
        : undefined;
    if (signal.aborted || device.isLost || model !== this.#owner.openModel()) return scene?.free();
    if (device !== this.device) this.#moveFigure(device, scene);
    this.attach();
    this.fit();
    this.backend = backend;
    this.#reports.clear('gpu', 'upload', 'shader');
    this.#reports.notify('backend', fallback ? [fallback] : []);
    this.#owner.onConnected();
  }

  /** @type {(device: Device, scene: Parameters<Figure['takeOver']>[1]) => void} */
  #moveFigure(device, scene) {
    const before = this.figure;
    if (!before || device.wasm !== this.device?.wasm) {
      this.figure = new device.wasm.Figure(device.gpu, matchMedia('(prefers-reduced-motion)').matches);
      if (before) this.figure.takeOver(before.handOver(), scene);
      before?.free();
    }
    [this.canvas, this.device] = [this.#host.canvasFor(device.backend), device];
  }

  /** Gives the figure its canvas, at first and after each `rest`. */
  attach() {
    if (this.device && this.canvas) this.figure?.attach(this.device.gpu, this.canvas);
    this.forgetStatus();
  }

  /** Frees all that the figure holds on the device. */
  rest() {
    this.figure?.rest();
    this.forgetStatus();
  }

  /** The canvas may have a size that no observer has told of yet. */
  fit() {
    const size = this.#host.size();
    this.figure?.resize(...size);
  }

  /**
   * Runs a step's work, which ends early if the device is lost. It rejects once that has happened too often in a row.
   * @param {(figure: Figure, device: Device) => Promise<unknown>} work
   */
  async run(work) {
    const [figure, device] = [/** @type {Figure} */ (this.figure), /** @type {Device} */ (this.device)];
    const attempts = ++this.#attempts;
    const attempt = () =>
      attempts > MAX_ATTEMPTS ? Promise.reject(message('device.keepsFailing')) : work(figure, device);
    await device.attempt(attempt).finally(() => device.isLost || (this.#attempts = 0));
  }
}
