// Pieces that the lessons' panels are made of.
import { loadChart } from '../extras.js';
import { isAbort } from '../failure.js';
import { button, make } from '../ui/dom.js';
import { scrollable } from '../inspector/aids.js';

/** @import { Chart } from '../chart.js' */
/** @import { Text } from '../text.js' */
/** @import { Progress, Spread } from '../types.js' */
/** @import { Context } from './index.js' */

/** @type {(title: string, ...children: (Node | false)[]) => HTMLElement} */
export const section = (title, ...children) => make('section', {}, make('h3', {}, title), ...children);

/** @type {(ariaLabel: string) => HTMLElement} */
export const listing = (ariaLabel) => make('pre', { tabIndex: 0, role: 'group', ariaLabel });

/** @type {(heads: string[], rows: string[][]) => HTMLElement} The first cell of a row is its heading. */
export function table(heads, rows) {
  const head = make('tr', {}, ...heads.map((name) => make('th', { scope: 'col' }, name)));
  const body = rows.map(([name, ...cells]) => make('tr', {}, make('th', { scope: 'row' }, name), ...cells.map((cell) => make('td', {}, cell))));
  return make('div', { className: 'facts', ...scrollable(heads) }, make('table', {}, make('thead', {}, head), make('tbody', {}, ...body)));
}

/** @type {(text: Text, spread: Spread | null) => string} */
export function withSpread(text, spread) {
  const brief = (/** @type {number} */ ms) => text.number(ms, { maximumSignificantDigits: 3 });
  return spread ? `${brief(spread.median)} ms (${brief(spread.low)}–${brief(spread.high)})` : '–';
}

/**
 * A chart with its table behind it, or the table alone where charts are not to be had.
 * @param {Context} context
 * @param {Chart} chart
 * @param {HTMLElement} [figures]
 */
export async function charted({ text, closed }, chart, figures) {
  const module = await loadChart();
  if (!module) return figures ?? make('div');
  const box = make('div', { className: 'chart' });
  module.drawChart(box, chart, closed);
  return make('div', {}, box, figures && make('details', {}, make('summary', {}, text.of('measure.table')), figures));
}

/**
 * A button that starts a measurement, with its progress bar, its cancel button and its result.
 * @param {Context} context
 * @param {string} label
 * @param {(progress: Progress) => Promise<(Node | string)[]>} measure
 */
export function measurement({ text, closed }, label, measure) {
  /** @type {AbortController | undefined} */
  let running;
  const bar = make('progress', { max: 1, hidden: true, ariaLabel: text.of('comparison.running') });
  const [status, result] = [make('span', { role: 'status' }), make('div')];
  // One button does both, so the focus has nowhere to be lost.
  const start = button(label, async () => {
    if (running) return running.abort();
    running = new AbortController();
    [start.textContent, status.textContent, bar.value, bar.hidden] = [text.of('measure.cancel'), '', 0, false];
    try {
      result.replaceChildren(...(await measure({ signal: AbortSignal.any([running.signal, closed]), onProgress: (share) => (bar.value = share) })));
      status.textContent = text.of('measure.done');
    } catch (error) {
      status.textContent = isAbort(error) ? text.of('measure.cancelled') : /** @type {Error} */ (error).message;
    }
    [running, start.textContent, bar.hidden] = [undefined, label, true];
  });
  return make('div', { className: 'measurement' }, make('div', { className: 'bar' }, start, bar, status), result);
}
