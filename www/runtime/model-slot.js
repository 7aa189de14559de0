// A figure's open model, and the one that is on its way to replace it.
import { asMessage, isAbort, message } from '../base/message.js';
import { Model } from './model.js';

/** @import { Figure, ModelSource } from '../base/types.js' */
/** @import { Connection } from './connection.js' */
/** @import { Device } from './devices.js' */
/** @import { Reports } from './reports.js' */

/** From a model's first frame. The simplifier would only slow that. */
const SIMPLIFY_AFTER_MS = 200;

/**
 * @typedef {object} Owner
 * @property {(origin: Model['origin']) => void} onExpected A model has begun to load.
 * @property {() => void} onProgress
 * @property {() => void} onJobEnded A worker has finished with a model, or has failed.
 * @property {() => void} onChanged Rust's figure has another model, or none.
 * @property {(model: Model) => void} loadAgain
 */

export class ModelSlot {
  /** @type {Model | undefined} */
  open;
  /** @type {Model | undefined} The one that is being read, to replace it. */
  incoming;
  /** @type {unknown} Why the model that `src` names is not open. */
  srcFailure;
  /** The share of `incoming` that has been downloaded, while that is known. */
  progress = NaN;

  #connection;
  #reports;
  #owner;

  /**
   * @param {Connection} connection
   * @param {Reports} reports
   * @param {Owner} owner
   */
  constructor(connection, reports, owner) {
    this.#connection = connection;
    this.#reports = reports;
    this.#owner = owner;
  }

  /** The lesson would draw the open model's levels of detail, and nothing says that it cannot have them. */
  get wantsLevels() {
    return (
      Boolean(this.open?.imported?.isLarge && this.#connection.status?.wantsLevels) && !this.#reports.has('levels')
    );
  }

  /**
   * Starts reading a model, and cancels any earlier one. The figure stays live meanwhile.
   * @param {ModelSource} source
   * @param {Model['origin']} origin
   */
  import(source, origin) {
    this.incoming?.close();
    const model = (this.incoming = new Model(source, origin));
    [this.progress, this.srcFailure] = [NaN, undefined];
    this.#reports.clear('model');
    this.#owner.onExpected(origin);
    model
      .import((share) => ((this.progress = share), this.#owner.onProgress()))
      .catch((cause) => this.refuse(model, cause))
      .finally(this.#owner.onJobEnded);
    this.#owner.onProgress();
    return model;
  }

  /**
   * Shows the incoming model, or puts the open one back on the device.
   * @type {(model: Model, figure: Figure, device: Device, signal: AbortSignal) => Promise<void>}
   */
  async upload(model, figure, device, signal) {
    const { uploaded, notices } = await model.upload(figure, device);
    if (signal.aborted) return uploaded.free();
    this.#connection.fit();
    figure.showModel(uploaded, model === this.open ? undefined : model.origin);
    if (model !== this.open) {
      this.open?.close();
      [this.open, this.incoming] = [model, undefined];
      this.#reports.clear('levels', 'upload');
      this.#reports.notify('modelNotices', notices, () => this.#owner.loadAgain(model));
      setTimeout(() => this.simplify(), SIMPLIFY_AFTER_MS);
    }
    this.#owner.onChanged();
    // With thousands of meshes, preparing the frame and drawing it would hold the page too long together.
    if (model.imported?.isLarge && figure.prepare()) await new Promise((resolve) => setTimeout(resolve));
    model.shown.resolve(notices);
  }

  /** Starts making the open model's levels of detail, if it is worth them. */
  simplify() {
    const model = this.open;
    if (!model?.imported?.isLarge || model.levels || this.#reports.has('levels')) return;
    model
      .simplify()
      .catch((cause) => model === this.open && this.lackLevels(cause))
      .finally(this.#owner.onJobEnded);
  }

  /** @param {unknown} why The picture is right without levels of detail, so this is only a notice. */
  lackLevels(why) {
    const retry = () => (this.simplify(), this.#owner.onJobEnded());
    this.#reports.notify('levels', [message('notice.unsimplified', { why: asMessage(why) })], retry);
  }

  /** @type {(model: Model, cause: unknown) => void} */
  refuse(model, cause) {
    if (model !== this.incoming || isAbort(cause)) return;
    this.dropIncoming(cause);
    if (model.origin === 'page') this.srcFailure = cause;
    this.#reports.fail('model', cause, () => this.#owner.loadAgain(model));
  }

  /** @param {unknown} [cause] What its load rejects with. */
  dropIncoming(cause) {
    this.incoming = void this.incoming?.close(cause);
  }

  close() {
    const wasOpen = Boolean(this.open);
    this.dropIncoming();
    this.open = this.srcFailure = void this.open?.close();
    this.#reports.clear('model', 'modelNotices', 'levels', 'upload');
    if (!wasOpen) return;
    this.#connection.figure?.act('closeModel');
    this.#owner.onChanged();
  }
}
