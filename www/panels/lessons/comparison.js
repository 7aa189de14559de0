// A sentence about speed, chosen from a measurement on the reader's own device.
import { make } from '../../ui/dom.js';
import { milliseconds } from '../../ui/words.js';
import { csvButton, measurement } from '../shared/measurement.js';

/** @import { Outcome } from '../../base/types.js' */
/** @import { MakePanel } from '../index.js' */

/** @type {MakePanel} */
export function comparisonPanel(context) {
  const { lesson, text } = context;
  /** @param {Outcome} outcome */
  async function describe(outcome) {
    const { verdict, medians, rounds, sides } = outcome;
    if (!medians) return [make('p', {}, text.of('comparison.disturbed'))];
    const [on, off] = medians.map((ms) => milliseconds(text, ms));
    const [first, second] = sides.map(({ side }) => text.find(`value.${side.replace('=', '.')}`) ?? side);
    const sentence = make('strong', {}, text.of(`comparison.${lesson.id}.${verdict}`, { on, off, first, second }));
    const words = { rounds: rounds.milliseconds.length, size: sides[0].conditions.size.join(' × ') };
    const method = text.of(rounds.onGpuTimer ? 'comparison.onTimer' : 'comparison.noTimer', words);
    return [make('p', {}, sentence, ` ${method}`), csvButton(text, `${lesson.id}-timing`, outcome)];
  }
  const label = text.of(`comparison.${lesson.id}`);
  const { root, update } = measurement(context, 'comparison', { label, describe, isOfSettings: true });
  root.classList.add('comparison');
  return { parts: [root], update };
}
