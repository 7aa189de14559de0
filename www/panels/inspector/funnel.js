// One draw as a funnel: how many primitives and fragments go in, and how many each step takes away.
import { make } from '../../ui/dom.js';
import { passTitle } from '../../ui/words.js';
import { hint } from '../shared/pieces.js';

/** @import { Text } from '../../base/text.js' */
/** @import { DrawDiagnosis, Handle } from '../../base/types.js' */

/** @typedef {keyof DrawDiagnosis['counts']} Step */

/** @type {Step[][]} Each starts with what goes in. */
const STAGES = [
  ['submitted', 'clipped', 'degenerate', 'culled'],
  ['fragments', 'discarded', 'masked', 'failedStencil', 'failedDepth', 'written'],
];
/** Most pipelines have neither, so these are left out when they take nothing. */
const RARE = ['masked', 'failedStencil'];

/**
 * What is left after a step, inside an outline of what was there before it. Both are shares of the width.
 * @type {(before: number, after: number) => HTMLElement}
 */
function bar(before, after) {
  const parts = Object.entries({ lost: before, left: after }).map(([className, share]) => {
    const part = make('i', { className, hidden: !(share > 0) });
    part.style.width = `${100 * share}%`;
    return part;
  });
  return make('td', { className: 'flow', ariaHidden: 'true' }, ...parts);
}

/** @type {(text: Text, draw: DrawDiagnosis, steps: Step[]) => HTMLElement} */
function stageRows(text, { counts, cause }, steps) {
  const total = counts[steps[0]] ?? NaN;
  let left = total;
  const rows = steps
    .filter((step) => counts[step] || !RARE.includes(step))
    .map((step) => {
      const [count, before, isLoss] = [counts[step], left, step !== steps[0] && step !== 'written'];
      left = isLoss ? left - (count ?? NaN) : (count ?? NaN);
      const sign = isLoss && count ? '−' : '';
      const number = count === null ? text.of('diagnose.unmeasured') : sign + text.number(count);
      const kind = cause?.fate === step ? 'fatal' : !isLoss ? 'total' : count ? 'loss' : 'quiet';
      return make(
        'tr',
        { className: kind },
        make('th', { scope: 'row' }, text.of(`funnel.${step}`)),
        bar(before / total, left / total),
        make('td', {}, number),
      );
    });
  return make('tbody', {}, ...rows);
}

/**
 * @param {Handle} figure
 * @param {DrawDiagnosis} draw
 * @param {HTMLElement | false} fix
 */
export function funnel(figure, draw, fix) {
  const { text } = figure;
  const { pass, pipeline, cause, sampleCount } = draw;
  const title = [passTitle(figure, pass), ...new Set([pipeline, draw.draw])].join(' · ');
  const verdict = make('p', {}, cause?.message ?? text.of('diagnose.shows'));
  const note = sampleCount > 1 && hint(text.of('diagnose.samples', { count: sampleCount }));
  return make(
    'li',
    { className: cause ? 'funnel has-cause' : 'funnel' },
    make('div', {}, make('strong', {}, title), verdict, fix),
    make('div', {}, make('table', { ariaLabel: title }, ...STAGES.map((steps) => stageRows(text, draw, steps))), note),
  );
}
