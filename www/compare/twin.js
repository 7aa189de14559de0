// The second picture: a bare figure on the other back end, which follows the first in settings, time and model.
import { latestOnly } from '../inspector/latest-only.js';

/** @import { Driver } from '../driver.js' */
/** @import { PipelineLab } from '../element.js' */
/** @import { Settings } from '../types.js' */

export const NAMES = { webgpu: 'WebGPU', webgl2: 'WebGL2' };

export class Twin {
  /** @type {WeakMap<PipelineLab, Twin>} */
  static #all = new WeakMap();

  element = document.createElement('pipeline-lab');
  /** @type {keyof typeof NAMES} */
  backend;

  #lab;
  #driver;
  /** @type {unknown} */
  #source;
  /** @type {Settings} */
  #sent = {};

  /**
   * The one that suits the figure as it now is. Any earlier one is removed.
   * @param {PipelineLab} lab
   * @param {Driver} driver
   */
  static of(lab, driver) {
    const known = Twin.#all.get(lab);
    const suits =
      known?.element.isConnected &&
      known.backend !== driver.session.shared?.backend &&
      known.element.getAttribute('lesson') === driver.figure.subject() &&
      known.#source === driver.loads.source;
    if (suits) return known;
    Twin.remove(lab);
    const twin = new Twin(lab, driver);
    Twin.#all.set(lab, twin);
    return twin;
  }

  /** @param {PipelineLab} lab */
  static remove(lab) {
    Twin.#all.get(lab)?.element.remove();
  }

  /**
   * @param {PipelineLab} lab
   * @param {Driver} driver
   */
  constructor(lab, driver) {
    this.#lab = lab;
    this.#driver = driver;
    this.#source = driver.loads.source;
    this.backend = driver.session.shared?.backend === 'webgpu' ? 'webgl2' : 'webgpu';
    const state = JSON.stringify((this.#sent = this.#settings()));
    const attributes = { id: 'twin', lesson: driver.figure.subject(), backend: this.backend, controls: 'none', hints: 'off', state };
    for (const [name, value] of Object.entries(attributes)) this.element.setAttribute(name, value);
    driver.view.stage.root.after(this.element);
    this.#fit();
    this.element.addEventListener('change', (event) => this.#follow(/** @type {CustomEvent} */ (event).detail.keys));
    /** Resolves to why there is no second picture, if there is none. The twin shows that itself. */
    this.failure = this.element.ready
      .then(() => this.#source && this.element.load(/** @type {string} */ (this.#source)))
      .then(() => undefined, (/** @type {Error} */ error) => error);
  }

  get driver() {
    return this.#driver.of(this.element);
  }

  /** Brings it up to date. Where nothing must be compiled, that is done by the time that this returns. */
  async match() {
    this.#fit();
    const shown = this.element.set((this.#sent = this.#settings()));
    if (this.driver.session.settled) this.element.draw();
    await shown;
  }

  follow = latestOnly(async () => {
    if (!(await this.failure) && this.element.isConnected && this.#driver.session.figure) await this.match().catch(() => {});
  });

  #fit() {
    const { clientWidth, clientHeight } = this.#driver.view.stage.root;
    if (clientWidth && clientHeight) Object.assign(this.element.style, { width: `${clientWidth}px`, height: `${clientHeight}px` });
    this.element.setAttribute('theme', this.#lab.getAttribute('theme') ?? 'auto');
    this.element.lang = this.#driver.view.text.language;
  }

  #settings() {
    const { figure } = this.#driver;
    const settings = Object.fromEntries(Object.entries(figure.get()).filter(([key]) => key !== 'subject' && !key.startsWith('compare.')));
    // The first figure keeps the time. A shader that it is holding back must not run here either.
    if ('playing' in settings) settings.playing = false;
    const isHeld = figure.uncheckedShader() !== undefined || this.#driver.view.isWaiting();
    if ('shader' in settings && isHeld) settings.shader = figure.shown().shader;
    return settings;
  }

  /** @param {string[]} keys A drag on either picture moves the one camera. */
  #follow(keys) {
    const now = this.element.get();
    const moved = keys.filter((key) => key.startsWith('camera.') && `${now[key]}` !== `${this.#sent[key]}`);
    if (moved.length) this.#lab.set(Object.fromEntries(moved.map((key) => [key, now[key]]))).catch(() => {});
  }
}
