// Keeps a figure in step with its element's attributes, across changes of lesson, back end and model, and the loss of
// its device. What must outlive a device, the settings and the model, is kept here.
import { chooseDevice, requireBuild } from './devices.js';
import { asMessage, message } from './failure.js';
import { importModel, upload, uploadLevels } from './models.js';
import { openLink, parseState, prefersCalm } from './state.js';

/** @import { SharedDevice } from './devices.js' */
/** @import { Backend, Figure, Message, Model, Settings } from './types.js' */

/**
 * @typedef {object} Host
 * @property {() => { lesson: string, backend: string, state: string, link: string }} attributes
 * @property {(backend: Backend) => HTMLCanvasElement} canvasFor
 * @property {() => [number, number]} size
 * @property {(canvas?: HTMLCanvasElement) => void} onReplaced The figure is another one, on this canvas, or gone.
 * @property {() => void} onLost
 * @property {(share: number) => void} onProgress
 * @property {(topic: string, notices: Message[]) => void} onNotices
 * @property {(topic: string, cause: unknown) => void} onFailure
 */

/** @typedef {{ imported: Promise<Model | undefined>, signal: AbortSignal }} Load */

export const CAMERA_KEYS = ['camera.eye', 'camera.target', 'culling.eye', 'culling.target'];
/** How long a failed read waits for the browser to announce that the device is lost. */
const LOSS_NOTICE_MS = 2000;

const nextTurn = () => new Promise((resolve) => setTimeout(resolve));

export class Session {
  /** @type {Figure | undefined} */
  figure;
  /** @type {SharedDevice | undefined} */
  shared;
  /** @type {Model | undefined} */
  model;
  /** The id of the lesson on show. */
  lesson = '';
  /** @type {Settings} What the `link` attribute gave. */
  linked = {};
  /** Its model has left the device, and `connect` must bring it back. */
  isAsleep = false;
  /** How many steps are waiting or under way. */
  queued = 0;
  /** @type {unknown} */
  whyNoFigure = message('figure.notReady');

  #host;
  /** @type {Promise<unknown>} */
  #steps = Promise.resolve();
  /** The `state` that the figure was last reset to, and whether a reset is due. */
  #state = { applied: {}, due: true };
  /** @type {{ shown: Settings, wanted: Settings } | undefined} */
  #saved;
  #loading = new AbortController();
  #listening = new AbortController();

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /**
   * Runs `step` after all earlier ones, whatever became of them.
   * @template T
   * @param {() => T | Promise<T>} step
   */
  enqueue(step) {
    this.queued++;
    const result = this.#steps.then(step).finally(() => this.queued--);
    this.#steps = result.catch(() => {});
    return result;
  }

  /** The figure, unless a step that may change it is under way. */
  get settled() {
    return this.queued ? undefined : this.figure;
  }

  async idle() {
    while (this.queued) await this.#steps;
  }

  /**
   * Runs `work` on the settled figure, and again on the next one if the device is lost meanwhile.
   * @template T
   * @param {(figure: Figure, shared: SharedDevice) => T | Promise<T>} work
   * @returns {Promise<T>}
   */
  async use(work) {
    while (this.queued) await this.#steps;
    const { figure, shared } = this;
    if (!figure || !shared) throw this.whyNoFigure;
    try {
      return await work(figure, shared);
    } catch (cause) {
      if (!(await wasLost(cause, shared))) throw cause;
      return this.use(work);
    }
  }

  /**
   * Makes sure that there is a figure, of the lesson and on the back end that the attributes name.
   * @returns {Promise<void>}
   */
  async connect() {
    try {
      await this.#connectOnce();
    } catch (cause) {
      if (asMessage(cause).key === 'device.lost') return this.connect();
      this.whyNoFigure = cause;
      throw cause;
    }
  }

  async #connectOnce() {
    const { lesson, backend } = this.#host.attributes();
    if (lesson !== 'overview' && backend !== 'webgl2') await requireBuild('webgpu-course');
    if (this.model) await this.#requireModels();
    const { shared, fallback } = await chooseDevice(backend).catch((cause) => {
      // A named back end never falls back, not even to the one already on show.
      if (asMessage(cause).key !== 'attribute.choice') this.release();
      throw cause;
    });
    this.#host.onNotices('backend', fallback ? [fallback] : []);
    if (this.figure && shared === this.shared && lesson === this.lesson && !this.isAsleep) return;
    await this.#replaceFigure(shared, lesson).catch(async (cause) => {
      // The next try needs the loss to have been announced.
      throw asMessage(cause).key !== 'device.lost' || (await wasLost(cause, shared)) ? cause : message('device.keepsFailing');
    });
  }

  /** Asks for a return to the defaults plus `state`, which `resetIfDue` carries out. */
  requestReset() {
    this.#state.due = true;
  }

  /** Returns whether it was. */
  resetIfDue() {
    if (!this.figure || !this.#state.due) return false;
    this.#state.due = false;
    const { state: json, link } = this.#host.attributes();
    const state = parseState(json);
    this.figure.reset(state);
    const { linked, notices } = openLink(this.figure, link, state);
    this.linked = linked;
    this.#state.applied = state;
    this.#host.onNotices('link', notices);
    return true;
  }

  /**
   * Starts reading a model at once, and cancels any earlier one.
   * @param {unknown} source Without one, the lesson's scene comes back.
   * @returns {Load}
   */
  beginLoad(source) {
    this.#loading.abort();
    const { signal } = (this.#loading = new AbortController());
    const imported = source === undefined ? Promise.resolve(undefined) : importModel(source, signal, this.#host.onProgress);
    // The two downloads overlap. `show` reports a failure.
    if (source !== undefined) this.#requireModels().catch(() => {});
    imported.catch(() => {});
    return { imported, signal };
  }

  /**
   * @param {Load} load
   * @returns {Promise<Message[]>} Its notices.
   */
  async show(load) {
    const model = await load.imported;
    if (model) await this.#requireModels();
    if (this.shared?.isLost) await this.connect();
    const { figure, shared } = this;
    if (!figure || !shared) throw this.whyNoFigure;
    try {
      load.signal.throwIfAborted();
      const notices = model ? await upload(figure, shared, model, load.signal) : [];
      if (!model && this.model) figure.showOwnScene();
      this.model?.end();
      this.model = model;
      this.isAsleep = false;
      this.#host.onNotices('model', notices);
      if (model?.isLarge) await prepareFrame(figure);
      return notices;
    } catch (cause) {
      if (!(await wasLost(cause, shared))) throw cause;
      return this.show(load);
    }
  }

  /** Once the model's levels of detail are made. A figure that rests, or loses its device, gets them as it comes back. */
  async showLevels() {
    const { figure, shared, model } = this;
    if (!figure || !shared || !model || this.isAsleep) return;
    await uploadLevels(figure, model).catch(async (cause) => (await wasLost(cause, shared)) || Promise.reject(cause));
  }

  /** Frees the device's memory, and keeps the figure. */
  rest() {
    this.figure?.rest();
    this.#collect();
    this.isAsleep = Boolean(this.model);
  }

  /** A link's camera is for the scene that it was made with, so a model that the reader opens is framed all the same. */
  freeCamera() {
    const { figure } = this;
    const kept = Object.fromEntries(Object.entries(this.linked).filter(([key]) => !CAMERA_KEYS.includes(key)));
    if (!figure || Object.keys(kept).length === Object.keys(this.linked).length) return;
    const settings = figure.get();
    figure.reset({ ...this.#state.applied, ...(this.linked = kept) });
    figure.set(settings);
  }

  /** Frees all that is on the device. `connect` brings it back. */
  release() {
    this.#dropFigure();
    this.#host.onReplaced();
  }

  async #requireModels() {
    if (this.#host.attributes().backend !== 'webgl2') await requireBuild('webgpu-models');
  }

  /** On WebGL2, wgpu deletes what was freed only when it is next asked about the device's work. */
  #collect() {
    this.shared?.device.finish().catch(() => {});
  }

  #dropFigure() {
    this.#listening.abort();
    if (!this.figure) return;
    this.#saved = { shown: this.figure.shown(), wanted: this.figure.get() };
    this.figure.free();
    this.#collect();
    this.figure = this.shared = undefined;
    this.whyNoFigure = message('figure.notReady');
  }

  /**
   * @param {SharedDevice} shared
   * @param {string} lesson
   */
  async #replaceFigure(shared, lesson) {
    const canvas = this.#host.canvasFor(shared.backend);
    const figure = new shared.wasm.Figure(shared.device, canvas, lesson, prefersCalm());
    try {
      figure.resize(...this.#host.size());
      figure.reset(lesson === this.lesson ? { ...this.#state.applied, ...this.linked } : {});
      if (this.model) {
        await upload(figure, shared, this.model);
      } else if (this.shared?.isLost && lesson === 'overview') {
        // A first load moves the figure to a larger build, and must not hold up the page for all of that at once.
        await nextTurn();
        figure.uploadOwnScene?.();
        await nextTurn();
      }
      if (shared.isLost) throw message('device.lost');
    } catch (cause) {
      figure.free();
      throw cause;
    }
    this.#dropFigure();
    if (lesson === this.lesson && this.#saved) {
      figure.set(this.#saved.shown);
      figure.set(this.#saved.wanted);
    } else {
      this.#state = { applied: {}, due: true };
    }
    figure.takeChanges();
    Object.assign(this, { figure, shared, lesson, isAsleep: false });

    const { signal } = (this.#listening = new AbortController());
    signal.addEventListener('abort', shared.hold());
    shared.events.addEventListener('lost', this.#host.onLost, { signal });
    const onError = (/** @type {Event} */ event) => this.#host.onFailure('device', /** @type {CustomEvent} */ (event).detail);
    shared.events.addEventListener('error', onError, { signal });
    this.#host.onReplaced(canvas);
  }
}

/**
 * With thousands of meshes, this and the frame itself would hold the page too long together.
 * @param {Figure} figure
 */
async function prepareFrame(figure) {
  try {
    figure.prepareFrame();
  } catch {
    // The device is lost, and the next figure has the model.
  }
  await nextTurn();
}

/**
 * @param {unknown} cause
 * @param {SharedDevice} shared
 */
async function wasLost(cause, shared) {
  if (asMessage(cause).key !== 'device.lost') return false;
  const timeout = new Promise((resolve) => setTimeout(resolve, LOSS_NOTICE_MS, false));
  return Promise.race([shared.lost.then(() => true), timeout]);
}
