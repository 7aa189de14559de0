// The picture and what lies over it.
import { labelOf } from './controls.js';
import { make, say, swatch } from './dom.js';
import { listenForCameraMoves } from './orbit.js';
import { valueName } from './words.js';

/** @import { Backend, Handle } from '../base/types.js' */

const STILL_WIDTH = 400;
/** A drag changes the settings in every frame, and no one can listen so fast. */
const DESCRIBE_MS = 100;

export class Stage {
  #legend = make('ul', { className: 'legend' });
  #stale = make('p', { className: 'stale', hidden: true });
  #progress = make('progress', { hidden: true });
  /** It comes and goes with each drag, and so is no live region. */
  #reduced = make('p', { className: 'reduced', hidden: true });
  root = make('div', { className: 'stage', part: 'stage' }, this.#legend, this.#stale, this.#reduced, this.#progress);

  #figure;
  /** @type {HTMLCanvasElement | undefined} */
  #canvas;
  /** @type {HTMLCanvasElement | undefined} */
  #still;
  /** @type {[number, number]} Kept while the element is hidden. */
  #lastSize = [640, 360];
  #exactSize = [1, 1];
  #shownLegend = '';
  #describeTimer = 0;
  /** The count of resets when the picture last waited for no shader. */
  #shownStart = -1;

  /** @param {Handle} figure */
  constructor(figure) {
    this.#figure = figure;
  }

  /**
   * A canvas keeps its first kind of context, so each change of back end needs a new one.
   * @param {Backend} backend
   */
  canvasFor(backend) {
    if (this.#canvas?.dataset.backend === backend) return this.#canvas;
    const canvas = make('canvas', { tabIndex: 0, role: 'img' });
    canvas.dataset.backend = backend;
    listenForCameraMoves(canvas, this.#figure);
    return canvas;
  }

  /**
   * @param {HTMLCanvasElement} [canvas] It has just been drawn on. Without one, there is no picture.
   * @param {number[]} exactSize In motion, the canvas may have fewer pixels.
   */
  showCanvas(canvas, exactSize = [1, 1]) {
    this.#still = void this.#still?.remove();
    this.#exactSize = exactSize;
    this.#showResolution(canvas ? canvas.width / exactSize[0] : 1);
    if (canvas === this.#canvas) return;
    const hadFocus = this.#canvas?.matches(':focus') || this.root.parentElement?.matches(':focus');
    this.#canvas?.remove();
    this.#canvas = canvas;
    if (canvas) this.root.prepend(canvas);
    if (hadFocus) this.focus();
    this.#describe();
  }

  /** @param {number} scale Of the picture's width and height. */
  #showResolution(scale) {
    const { text } = this.#figure;
    this.#reduced.hidden = scale >= 1;
    if (scale < 1) say(this.#reduced, text.of('reduced', { percent: text.number(scale, { style: 'percent' }) }));
  }

  /** Covers the canvas with a copy of its picture, which outlasts the figure's memory and can be printed. */
  showStill(maxWidth = STILL_WIDTH) {
    if (this.#still || !this.#canvas?.width) return;
    const scale = Math.min(1, maxWidth / this.#exactSize[0]);
    const [width, height] = this.pixels().map((side) => Math.ceil(side * scale));
    this.#still = make('canvas', { className: 'still', ariaHidden: 'true', width, height });
    this.#still.getContext('2d')?.drawImage(this.#canvas, 0, 0, width, height);
    this.#legend.before(this.#still);
  }

  /** While there is no canvas, its place holds the focus, which would otherwise fall to the top of the page. */
  focus() {
    const place = /** @type {HTMLElement} */ (this.root.parentElement);
    if (this.#canvas?.checkVisibility()) return this.#canvas.focus({ preventScroll: true });
    place.tabIndex = -1;
    place.onblur = () => place.removeAttribute('tabindex');
    place.focus({ preventScroll: true });
  }

  /** In device pixels. */
  size() {
    const { clientWidth, clientHeight } = this.root;
    // Slides are scaled by a transform, which layout knows nothing of.
    const stretch = this.root.getBoundingClientRect().width / clientWidth;
    const scale =
      devicePixelRatio * (Math.abs(stretch - 1) * clientWidth < 1 ? 1 : Math.min(Math.max(stretch, 0.25), 4));
    if (clientWidth && clientHeight) this.#lastSize = [clientWidth * scale, clientHeight * scale];
    return this.#lastSize;
  }

  /** Of the picture that was last drawn, as it is at rest. Questions about a pixel count in these. */
  pixels() {
    return this.#exactSize;
  }

  /** @type {(status: Handle['status'], hasLegend: boolean) => void} */
  update({ progress, problems, task, resets, waitingFor, isMagnified = false, canOrbit = true }, hasLegend) {
    const { text, lesson } = this.#figure;
    const isStale = Boolean(lesson && problems?.length);
    this.root.classList.toggle('is-magnified', isMagnified);
    this.root.classList.toggle('is-stale', isStale);
    if (waitingFor !== 'shader') this.#shownStart = resets;
    // Until a task's shader has been checked, the picture is the lesson's own, which may be the target.
    this.root.classList.toggle('is-awaited', Boolean(task) && this.#shownStart !== resets);
    this.root.classList.toggle('is-fixed', !canOrbit);
    this.#stale.hidden = !isStale;
    if (isStale) this.#stale.textContent = text.of(task ? 'task.noPicture' : 'stale');
    this.#progress.hidden = progress === undefined;
    if (progress !== undefined) this.#progress.ariaLabel = text.of('loading');
    // What follows a download takes a time that is not known.
    if (Number(progress) < 1) this.#progress.value = Number(progress);
    else this.#progress.removeAttribute('value');
    this.#showLegend(hasLegend && lesson ? this.#figure.annotations.legend : { name: '', swatches: [] });
    if (!this.#describeTimer) this.#describeTimer = window.setTimeout(() => this.#describe(), DESCRIBE_MS);
  }

  /** @param {Handle['annotations']['legend']} legend */
  #showLegend({ name, swatches }) {
    const { text } = this.#figure;
    if (this.#shownLegend === name + text.language) return;
    this.#shownLegend = name + text.language;
    const title = text.find(`legend.of.${name}`);
    const items = swatches.map(({ color, label }) =>
      make('li', {}, swatch(color), text.find(`legend.${label}`) ?? label),
    );
    this.#legend.replaceChildren(...(title ? [make('li', {}, title)] : []), ...items);
  }

  /** Says what the canvas shows, for a reader who cannot see it: the scene, and each setting that is not as usual. */
  #describe() {
    this.#describeTimer = 0;
    const { text, lesson, status } = this.#figure;
    if (!this.#canvas || !lesson) return;
    const changes = this.#figure.annotations.unusual.map(([key, value, brief]) => {
      const control = lesson.controls.find((it) => it.key === key);
      const word = valueName(text, control?.textKey ?? key, value) ?? brief;
      return `${(control && labelOf(text, control)) ?? key}: ${word}`;
    });
    const sentences = [
      text.of(status.drawsModel ? 'canvas.model' : `lesson.${lesson.subject}.picture`),
      changes.length && text.of('canvas.changed', { list: changes.join('; ') }),
      status.problems?.length && `${text.of('stale')}.`,
      status.canOrbit && lesson.controls.some(({ key }) => key === 'camera.eye') && text.of('canvas.keys'),
    ];
    const isWithheld = status.task && status.problems?.length;
    this.#canvas.ariaLabel = isWithheld ? text.of('task.noPicture') : sentences.filter(Boolean).join(' ');
  }
}
