// Why is this pixel this colour? Picking, by pointer or keyboard, and the table of what happened there.
import { button, make } from '../ui/dom.js';
import { ARROWS } from '../ui/orbit.js';

/** @import { PipelineLab } from '../element.js' */
/** @import { Text } from '../text.js' */
/** @import { HistoryEntry } from '../types.js' */
/** @import { Stage } from '../ui/stage.js' */

/** A pointer that moves farther than this, in CSS pixels, is orbiting. */
const CLICK_SLOP = 4;

export class PixelPanel {
  root;
  #result = make('div', { role: 'status' });
  #marker;
  #lab;
  #text;
  #stage;
  /** @type {number[] | undefined} As a share of the picture, so that it outlives a change of size. */
  #picked;
  #busy = false;
  #stale = false;

  /**
   * @param {PipelineLab} lab
   * @param {Text} text
   * @param {Stage} stage
   * @param {AbortSignal} closed
   */
  constructor(lab, text, stage, closed) {
    this.#lab = lab;
    this.#text = text;
    this.#stage = stage;
    this.#marker = make('button', { className: 'marker', hidden: true, ariaLabel: text.of('history.marker') });
    this.#marker.onkeydown = (event) => this.#nudge(event);
    stage.root.append(this.#marker);
    closed.addEventListener('abort', () => this.#marker.remove());

    let down = [0, 0];
    stage.root.addEventListener('pointerdown', (event) => (down = [event.clientX, event.clientY]), { signal: closed });
    const onClick = (/** @type {MouseEvent} */ { target, clientX, clientY }) => {
      if (!(target instanceof HTMLCanvasElement) || Math.hypot(clientX - down[0], clientY - down[1]) > CLICK_SLOP) return;
      const { left, top, width, height } = target.getBoundingClientRect();
      this.#pick([(clientX - left) / width, (clientY - top) / height]);
    };
    stage.root.addEventListener('click', onClick, { signal: closed });

    const start = button(text.of('history.start'), () => {
      this.#pick(this.#picked ?? [0.5, 0.5]);
      this.#marker.focus();
    });
    const hint = make('p', { className: 'hint' }, text.of('history.hint'), ' ', start);
    this.root = make('section', {}, make('h3', {}, text.of('history.title')), hint, this.#result);
    // The first answer waits for the compiler, so one is asked for before the reader has picked.
    const [width, height] = stage.pixels();
    lab.pixelHistory(width >> 1, height >> 1).catch(() => {});
  }

  /** One question is asked at a time, and the last is always answered. */
  async update() {
    this.#stale = true;
    if (this.#busy) return;
    this.#busy = true;
    while (this.#picked && this.#stale && this.#marker.isConnected) {
      this.#stale = false;
      const size = this.#stage.pixels();
      const [x, y] = this.#picked.map((share, axis) => Math.min(Math.floor(share * size[axis]), size[axis] - 1));
      const shown = await this.#lab.pixelHistory(x, y).then(
        (entries) => [make('p', {}, this.#text.of(entries.length ? 'history.at' : 'history.none', { x, y })), this.#table(entries)],
        (error) => [error.message],
      );
      this.#result.replaceChildren(...shown);
    }
    this.#busy = false;
  }

  /** @param {number[]} shares */
  #pick(shares) {
    this.#picked = shares.map((share) => Math.min(Math.max(share, 0), 1));
    const [left, top] = this.#picked.map((share) => `${100 * share}%`);
    Object.assign(this.#marker.style, { left, top });
    this.#marker.hidden = false;
    // The answer is about one frame.
    if (this.#lab.get().playing) this.#lab.set({ playing: false });
    this.update();
  }

  /** @param {KeyboardEvent} event */
  #nudge(event) {
    const arrow = ARROWS[event.key];
    if (!arrow || !this.#picked) return;
    event.preventDefault();
    event.stopPropagation();
    const size = this.#stage.pixels();
    const step = event.shiftKey ? 10 : 1;
    this.#pick(this.#picked.map((share, axis) => (Math.floor(share * size[axis]) + 0.5 + arrow[axis] * step) / size[axis]));
  }

  /** @param {HistoryEntry[]} entries */
  #table(entries) {
    const text = this.#text;
    const rows = entries.map(({ pipeline, surface, instance, primitive, fate, field, color }) => {
      const swatch = make('i', { className: 'swatch' });
      if (color) swatch.style.background = `rgb(${color.slice(0, 3).join(' ')} / ${color[3] / 255})`;
      const what = make('small', {}, describePipeline(text, pipeline, surface));
      const which = make('td', {}, text.of('history.primitive', { instance, primitive }), what);
      const outcome = make('td', {}, text.of(`fate.${fate}`), make('small', {}, make('code', {}, field)));
      return make('tr', { className: fate }, make('td', {}, color !== null && swatch), which, outcome);
    });
    const heads = ['history.output', 'history.what', 'history.fate'].map((key) => make('th', {}, text.of(key)));
    return make('table', { hidden: !rows.length }, make('thead', {}, make('tr', {}, ...heads)), make('tbody', {}, ...rows));
  }
}

/** @type {(text: Text, label: string, surface: string[]) => string} */
export const describePipeline = (text, label, surface) => surface.map((word) => text.of(`surface.${word}`)).join(', ') || label;
