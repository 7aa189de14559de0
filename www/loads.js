// A figure's models, from the request to the levels of detail. The file is read outside the driver's queue of steps,
// so the figure stays live meanwhile.
import { asMessage, isAbort, message, quietly } from './failure.js';

/** @import { Driver } from './driver.js' */
/** @import { Settings } from './types.js' */

/** From a model's first frame. The simplifier would only slow that. */
const SIMPLIFY_AFTER_MS = 200;

export class Loads {
  /** @type {unknown} Where the model on show came from. */
  source;
  /** @type {unknown} */
  lastAsked;
  /** @type {Promise<unknown> | undefined} The load that `src` asked for, while it lasts. */
  ofSrc;
  srcIsNew = true;
  /** @type {Settings} Set since the last load began, and so to outlast its framing. */
  laterCamera = {};

  #driver;
  #element;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** @type {WeakMap<object, Promise<unknown>>} By model. */
  #simplified = new WeakMap();

  /**
   * @param {Driver} driver
   * @param {Element} element
   */
  constructor(driver, element) {
    this.#driver = driver;
    this.#element = element;
  }

  get #src() {
    return this.#element.getAttribute('src') || undefined;
  }

  /** @param {boolean} hasDrawn If so, no `src` means a return to the lesson's scene. */
  followSrc(hasDrawn) {
    if (this.srcIsNew && (this.#src || hasDrawn)) {
      const load = this.load(this.#src, () => this.ofSrc === load && (this.ofSrc = undefined));
      this.ofSrc = load;
    }
    this.srcIsNew = false;
  }

  /** Takes away the model that the reader opened. */
  close() {
    quietly(this.load(this.#src));
  }

  /**
   * @param {unknown} source
   * @param {() => void} [onTurn] Only for `src`.
   */
  load(source, onTurn) {
    const { session, view } = this.#driver;
    if (source !== undefined) view.needText('models');
    this.laterCamera = {};
    const load = session.beginLoad(source);
    this.lastAsked = source;
    const show = () =>
      this.#driver.step('model', async () => {
        onTurn?.();
        // It is read again when there is a figure to show it.
        if (onTurn && !session.figure) this.srcIsNew = true;
        if (!onTurn) session.freeCamera();
        const notices = await session.show(load);
        session.figure?.set(this.laterCamera);
        view.messages.clearErrors('model');
        view.messages.notify('levels', []);
        this.source = source instanceof FileList ? [...source] : source;
        view.hasOwnModel = source !== this.#src;
        return notices;
      });
    const shown = view.stage.waitFor(load.imported).then(show, show);
    this.#last = quietly(shown).then(async () => {
      const model = await quietly(load.imported);
      if (model && model !== session.model) model.end();
      else this.#driver.started().then(() => setTimeout(() => this.#simplify(), SIMPLIFY_AFTER_MS));
    });
    return shown;
  }

  /** Waits for the last load, and for its levels of detail where the lesson draws them. */
  async complete() {
    await this.#last;
    if (this.#driver.session.model?.isLarge && (await this.#driver.use((figure) => 'lod' in figure.get()))) await this.#simplify();
  }

  #simplify() {
    const { session, view } = this.#driver;
    const { model } = session;
    if (!model?.isLarge || this.#simplified.has(model)) return model && this.#simplified.get(model);
    const show = () => this.#driver.step(undefined, () => (model === session.model ? session.showLevels() : undefined));
    // The picture is right without them.
    const warn = (/** @type {unknown} */ cause) =>
      isAbort(cause) || view.messages.notify('levels', [message('notice.unsimplified', { why: asMessage(cause) })]);
    const simplified = model.simplify().then(show).catch(warn);
    this.#simplified.set(model, simplified);
    return simplified;
  }
}
