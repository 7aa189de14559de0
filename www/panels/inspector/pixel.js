// Why is this pixel this colour? Picking, by pointer or keyboard, and the table of what happened there.
import { ignore } from '../../base/message.js';
import { button, make, swatch } from '../../ui/dom.js';
import { latestOnly } from '../../base/latest-only.js';
import { passTitle } from '../../ui/words.js';
import { Marker, onClick, pixelOf } from '../shared/marker.js';
import { hint, section } from '../shared/pieces.js';

/** @import { Text } from '../../base/text.js' */
/** @import { HistoryEntry } from '../../base/types.js' */
/** @import { MakePanel } from '../index.js' */

/** @typedef {{ pass: string, sampleCount: number, before: number[], entries: HistoryEntry[] }} PixelHistory */

const SAMPLE_STATES = { passed: 'history.passed', rejected: 'history.rejected', uncovered: 'history.uncovered' };

/** @type {(text: Text, label: string, surface: string[]) => string} */
export const describePipeline = (text, label, surface) =>
  surface.map((word) => text.of(`surface.${word}`)).join(', ') || label;

/** @type {(text: Text, color: number[]) => HTMLElement} */
function colorChip(text, [red, green, blue, alpha = 255]) {
  const numbers = make('code', {}, `${red} ${green} ${blue}`);
  const opacity = alpha < 255 && make('small', {}, text.of('history.alpha', { alpha }));
  return make(
    'span',
    { className: 'chip' },
    swatch(`rgb(${red} ${green} ${blue})`),
    make('span', {}, numbers, opacity),
  );
}

/**
 * The pixel as a square, with a dot where each sample lies.
 * @type {(text: Text, entry: HistoryEntry, count: number) => HTMLElement}
 */
function sampleDiagram(text, { samples, samplesPassed }, count) {
  const states = Array.from({ length: count }, (_, sample) =>
    samplesPassed & (1 << sample) ? 'passed' : samples & (1 << sample) ? 'rejected' : 'uncovered',
  );
  const [passed, uncovered] = ['passed', 'uncovered'].map((state) => states.filter((it) => it === state).length);
  const label = text.of('history.sampleCounts', { covered: count - uncovered, count, passed });
  const dots = states.map((state) => make('i', { className: `sample ${state}` }));
  return make('span', { className: 'samples', role: 'img', ariaLabel: label, title: label }, ...dots);
}

/** @type {(text: Text, entry: HistoryEntry, sampleCount: number) => HTMLElement} */
function entryRow(text, entry, sampleCount) {
  const { pipeline, surface, fate, field, color, after } = entry;
  const [depth, before] = [entry.depth, entry.depthBefore].map((it) =>
    it === null ? undefined : text.number(it, { maximumFractionDigits: 6 }),
  );
  const story = [
    make('span', { className: 'fate' }, text.of(`fate.${fate}`)),
    make('small', {}, make('code', {}, field)),
    depth !== undefined && make('small', {}, text.of('history.depth', { depth, before })),
    make('small', {}, text.of('history.primitive', { ...entry }), ' · ', describePipeline(text, pipeline, surface)),
  ];
  /** @type {(key: string, value: number[]) => HTMLElement} */
  const labelled = (key, value) => make('div', {}, make('small', {}, text.of(key)), colorChip(text, value));
  return make(
    'tr',
    { className: fate },
    make('td', {}, sampleDiagram(text, entry, sampleCount)),
    make('td', {}, ...story),
    make('td', {}, color !== null && labelled('history.output', color), labelled('history.after', after)),
  );
}

/** @type {(text: Text, pixel: { x: number, y: number }, history: PixelHistory) => HTMLElement[]} */
function historyParts(text, pixel, { pass, sampleCount, before, entries }) {
  const shown = colorChip(text, entries.at(-1)?.after ?? before);
  const heading = make('p', { className: 'picked' }, make('strong', {}, text.of('history.pixel', pixel)), shown);
  const summary = hint(text.of(entries.length ? 'history.at' : 'history.none', { pass: pass }));
  if (!entries.length) return [heading, summary];

  const heads = ['history.samples', 'history.fate', 'history.colors'].map((key) =>
    make('th', { scope: 'col' }, text.of(key)),
  );
  const start = make(
    'tr',
    { className: 'start' },
    make('td', { colSpan: 2 }, make('small', {}, text.of('history.before'))),
    make('td', {}, colorChip(text, before)),
  );
  const rows = entries.map((entry) => entryRow(text, entry, sampleCount));
  const table = make('table', {}, make('thead', {}, make('tr', {}, ...heads)), make('tbody', {}, start, ...rows));
  const keys = Object.entries(SAMPLE_STATES).map(([state, key]) =>
    make('span', {}, make('i', { className: `sample ${state}` }), text.of(key)),
  );
  return [heading, summary, table, make('p', { className: 'key' }, ...keys)];
}

/** @type {MakePanel} */
export function pixelPanel({ figure, stage, text, closed, showPane }) {
  const result = make('div', { className: 'pixel-history', role: 'status' });
  const update = latestOnly(async () => {
    const pixel = marker.pixel();
    if (!pixel) return;
    try {
      const history = await figure.ask('pixelHistory', pixel);
      const note = history.isFromLists ? hint(text.of('history.exact')) : '';
      result.replaceChildren(...historyParts(text, pixel, { ...history, pass: passTitle(figure, history.pass) }), note);
    } catch (error) {
      result.textContent = /** @type {Error} */ (error).message;
    }
  });
  const marker = new Marker(stage, text.of('history.marker'), closed, () => {
    // The answer is about one frame.
    if (figure.get().playing) figure.set({ playing: false }).catch(ignore);
    showPane('pixel');
    update();
  });
  onClick(stage, closed, (shares) => marker.moveTo(shares));
  // The first answer waits for the compiler, so one is asked for before the reader has picked.
  figure.ask('pixelHistory', pixelOf(stage, [0.5, 0.5])).catch(ignore);
  const start = button(text.of('history.start'), () => marker.focus());
  const root = section(text.of('history.title'), result, hint(text.of('history.hint'), ' ', start));
  root.className = 'pixel';
  return { parts: [root], update };
}
