// Why is this pixel this colour? Picking, by pointer or keyboard, and the table of what happened there.
import { button, make } from '../ui/dom.js';
import { latestOnly } from './latest-only.js';
import { Marker, onClick } from './marker.js';

/** @import { PipelineLab } from '../element.js' */
/** @import { Text } from '../text.js' */
/** @import { HistoryEntry } from '../types.js' */
/** @import { Stage } from '../ui/stage.js' */

export class PixelPanel {
  root;
  #result = make('div', { role: 'status' });
  #marker;
  #lab;
  #text;
  #hasLevels;

  /**
   * @param {PipelineLab} lab
   * @param {Text} text
   * @param {Stage} stage
   * @param {AbortSignal} closed
   * @param {() => boolean} hasLevels Whether the model has levels of detail.
   */
  constructor(lab, text, stage, closed, hasLevels) {
    this.#lab = lab;
    this.#hasLevels = hasLevels;
    this.#text = text;
    this.#marker = new Marker(stage, text.of('history.marker'), closed, () => this.#pick());
    onClick(stage, closed, (shares) => this.#marker.moveTo(shares));
    const start = button(text.of('history.start'), () => this.#marker.focus());
    const hint = make('p', { className: 'hint' }, text.of('history.hint'), ' ', start);
    this.root = make('section', {}, make('h3', {}, text.of('history.title')), hint, this.#result);
    // The first answer waits for the compiler, so one is asked for before the reader has picked.
    const [width, height] = stage.pixels();
    lab.pixelHistory(width >> 1, height >> 1).catch(() => {});
  }

  update = latestOnly(async () => {
    const [x, y] = this.#marker.pixel() ?? [];
    if (x === undefined) return;
    const shown = await this.#lab.pixelHistory(x, y).then(
      (entries) => [make('p', {}, this.#text.of(entries.length ? 'history.at' : 'history.none', { x, y })), this.#table(entries), this.#caveat()],
      (error) => [error.message],
    );
    this.#result.replaceChildren(...shown);
  });

  #caveat() {
    const isThinned = this.#hasLevels() && Boolean(this.#lab.get().lod);
    return make('p', { className: 'hint', hidden: !isThinned }, this.#text.of('history.exact'));
  }

  #pick() {
    // The answer is about one frame.
    if (this.#lab.get().playing) this.#lab.set({ playing: false });
    this.update();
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
