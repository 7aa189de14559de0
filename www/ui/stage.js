// The picture and what lies over it.
import { make } from './dom.js';
import { listenForCameraMoves } from './orbit.js';

/** @import { Text } from '../text.js' */
/** @import { Backend, Figure } from '../types.js' */
/** @import { Actions } from './view.js' */

export class Stage {
  #legend = make('ul', { className: 'legend' });
  #stale = make('p', { className: 'stale', hidden: true });
  #progress = make('progress', { hidden: true });
  root = make('div', { className: 'stage', part: 'stage' }, this.#legend, this.#stale, this.#progress);

  /** @type {HTMLCanvasElement | undefined} */
  #canvas;
  /** @type {HTMLCanvasElement | undefined} */
  #still;
  #actions;
  #description = '';
  #waits = 0;
  /** @type {[number, number]} Kept while the element is hidden. */
  #lastSize = [640, 360];

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
  }

  /**
   * A canvas keeps its first kind of context, so each change of back end needs a new one.
   * @param {Backend} backend
   */
  canvasFor(backend) {
    if (this.#canvas?.dataset.backend === backend) return this.#canvas;
    const canvas = make('canvas', { tabIndex: 0, role: 'img' });
    canvas.dataset.backend = backend;
    listenForCameraMoves(canvas, this.#actions.change);
    return canvas;
  }

  /** @param {HTMLCanvasElement} [canvas] */
  mount(canvas) {
    if (canvas === this.#canvas) return;
    this.#canvas?.remove();
    this.showStill();
    this.#canvas = canvas;
    if (canvas) this.root.prepend(Object.assign(canvas, { ariaLabel: this.#description }));
  }

  get isStill() {
    return Boolean(this.#still);
  }

  /**
   * Covers the canvas with a copy of its picture, which outlasts the figure's memory and can be printed.
   * @param {number} [maxWidth] Without it, the copy goes.
   */
  showStill(maxWidth) {
    this.#still = void this.#still?.remove();
    if (!maxWidth || !this.#canvas?.width) return;
    const scale = Math.min(1, maxWidth / this.#canvas.width);
    const [width, height] = this.pixels().map((side) => Math.ceil(side * scale));
    this.#still = make('canvas', { className: 'still', ariaHidden: 'true', width, height });
    this.#still.getContext('2d')?.drawImage(this.#canvas, 0, 0, width, height);
    this.root.insertBefore(this.#still, this.#legend);
  }

  focus() {
    this.#canvas?.focus({ preventScroll: true });
  }

  /** In device pixels. */
  size() {
    const { clientWidth, clientHeight } = this.root;
    // Slides are scaled by a transform, which layout knows nothing of.
    const stretch = this.root.getBoundingClientRect().width / clientWidth;
    const scale = devicePixelRatio * (Math.abs(stretch - 1) * clientWidth < 1 ? 1 : Math.min(Math.max(stretch, 0.25), 4));
    if (clientWidth && clientHeight) this.#lastSize = [clientWidth * scale, clientHeight * scale];
    return this.#lastSize;
  }

  /** Of the canvas, as it was last drawn. */
  pixels() {
    return [this.#canvas?.width ?? 1, this.#canvas?.height ?? 1];
  }

  /**
   * Shows that something is under way.
   * @template T
   * @param {Promise<T>} work
   */
  waitFor(work) {
    if (!this.#waits) this.showProgress(1);
    this.#progress.hidden = !++this.#waits;
    return work.finally(() => (this.#progress.hidden = !--this.#waits));
  }

  /** @param {number} share Of a download. What follows it takes a time that is not known. */
  showProgress(share) {
    if (share < 1) this.#progress.value = share;
    else this.#progress.removeAttribute('value');
  }

  /**
   * @param {Text} text
   * @param {string} description
   */
  label(text, description) {
    this.#progress.ariaLabel = text.of('loading');
    this.#stale.textContent = text.of('stale');
    this.#description = `${description} ${text.of('canvas.keys')}`;
    if (this.#canvas) this.#canvas.ariaLabel = this.#description;
  }

  get isStale() {
    return !this.#stale.hidden;
  }

  /** @param {boolean} stale */
  markStale(stale) {
    this.#stale.hidden = !stale;
    this.root.classList.toggle('is-stale', stale);
  }

  /**
   * @param {Text} text
   * @param {Figure | undefined} figure
   */
  showLegend(text, figure) {
    /** @type {[string, { color: string, label: string }[]]} */
    const [name, swatches] = figure?.legend() ?? ['', []];
    const items = swatches.map(({ color, label }) => {
      const swatch = make('i');
      swatch.style.background = color;
      return make('li', {}, swatch, text.has(`legend.${label}`) ? text.of(`legend.${label}`) : label);
    });
    const title = `legend.of.${name}`;
    if (text.has(title)) items.unshift(make('li', {}, text.of(title)));
    this.#legend.replaceChildren(...items);
  }
}
