// The passes of the frame, with a picture of each one's target, its counts and its time; and the frame's totals.
import { ignore } from '../../base/message.js';
import { make } from '../../ui/dom.js';
import { mebibytes, milliseconds, passTitle, twoDecimals } from '../../ui/words.js';
import { paint } from '../shared/pieces.js';

/** @import { Text } from '../../base/text.js' */
/** @import { PassStats, Stats } from '../../base/types.js' */
/** @import { MakePanel } from '../index.js' */

const THUMBNAIL_WIDTH = 288;

/** @type {(text: Text, entries: Record<string, string>) => HTMLElement} Each by the end of its key, `stat.<name>`. */
const figures = (text, entries) =>
  make(
    'dl',
    {},
    ...Object.entries(entries).map(([name, value]) =>
      make('div', {}, make('dt', {}, text.of(`stat.${name}`)), make('dd', {}, value)),
    ),
  );

/** @type {(text: Text, pass: PassStats) => string} */
export const gpuTime = (text, { gpuMs }) => (gpuMs === null ? text.of('stat.noTimer') : milliseconds(text, gpuMs));

/** @type {(text: Text, stats: Stats) => string} */
export const cpuTime = (text, { cpuMs }) => (cpuMs ? milliseconds(text, cpuMs) : text.of('stat.tooShort'));

/** @type {(text: Text, stats: Stats) => string} */
export const overdraw = (text, stats) => (stats.overdraw === null ? '–' : twoDecimals(text, stats.overdraw));

/** @type {(text: Text, pass: PassStats, more?: Record<string, string>) => HTMLElement} */
export const passFigures = (text, pass, more) =>
  figures(text, {
    draws: text.number(pass.draws),
    primitives: text.number(pass.primitives),
    ...more,
    gpuMs: gpuTime(text, pass),
  });

/** @type {MakePanel} */
export function stripPanel({ figure, lesson, text, slot, closed }) {
  closed.addEventListener('abort', () => slot.replaceChildren());
  /** @param {Stats} stats */
  async function showStats({ passes }) {
    const { revision } = figure.status;
    const isCurrent = () => revision === figure.status.revision && !closed.aborted;
    const cards = [];
    // What runs once comes first, as it does in time.
    for (const pass of passes.toSorted((a, b) => Number(b.once) - Number(a.once))) {
      const picture =
        isCurrent() && (await figure.ask('attachment', { pass: pass.name, width: THUMBNAIL_WIDTH }).catch(ignore));
      const { name } = pass;
      const ariaLabel = lesson.hasFrame ? text.of('strip.target', { name }) : text.of(`pass.${name}.picture`);
      const canvas = make('canvas', { role: 'img', ariaLabel, hidden: !picture });
      const title = make('h3', {}, passTitle(figure, name), pass.once && make('small', {}, text.of('pass.once')));
      cards.push(make('li', {}, picture ? paint(canvas, picture) : canvas, title, passFigures(text, pass)));
    }
    if (!isCurrent()) return;
    slot.replaceChildren(...cards);
    slot.ariaBusy = null;
  }
  return { parts: [], update: () => (slot.ariaBusy = 'true'), showStats };
}

/** @type {MakePanel} */
export function totalsPanel({ text, slot, closed }) {
  closed.addEventListener('abort', () => slot.replaceChildren());
  /** @param {Stats} stats */
  function showStats(stats) {
    const gpuBytes = mebibytes(text, stats.gpuBytes);
    const pipelines = text.number(stats.pipelines);
    slot.replaceChildren(
      figures(text, { cpuMs: cpuTime(text, stats), overdraw: overdraw(text, stats), pipelines, gpuBytes }),
    );
    slot.ariaBusy = null;
  }
  return { parts: [], update: () => (slot.ariaBusy = 'true'), showStats };
}
