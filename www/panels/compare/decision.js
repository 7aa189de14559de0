// A short run of the reader's own scene, and the back end that it recommends.
import { make } from '../../ui/dom.js';
import { BACKEND_NAMES } from '../../ui/toolbar.js';
import { csvButton, lateReports, measurement, withSpread } from '../shared/measurement.js';
import { hint, table } from '../shared/pieces.js';
import { checksTable, kilobytes } from './results.js';

/** @import { Text } from '../../base/text.js' */
/** @import { Decision } from '../../base/types.js' */
/** @import { MakePanel } from '../index.js' */

const SIZES = ['640 × 360', '1280 × 720', '1920 × 1080', '2560 × 1440', '3840 × 2160'];

/** @type {(text: Text, result: Decision) => HTMLElement[]} */
function describe(text, result) {
  const { recommendation, sides, missing } = result;
  const reasons = [...recommendation.reasons.map((reason) => text.tell(reason)), ...missing];
  const choice = make('strong', {}, text.of(`choice.${recommendation.choice}`));
  const { size, drainMs } = sides[0].figure.conditions;
  const heads = [size.join(' × '), text.of('measure.frame'), text.of('decision.startUp'), text.of('decision.download')];
  const rows = sides.map(({ backend, figure, startUp, downloadBytes }) => [
    BACKEND_NAMES[backend],
    withSpread(text, figure.frame),
    withSpread(text, startUp.frame),
    kilobytes(text, downloadBytes),
  ]);
  const fairness = [checksTable(text, result), lateReports(text, drainMs), csvButton(text, 'decision', result)];
  return [
    make('p', { className: 'advice', role: 'status' }, choice, ' ', reasons.join(' ')),
    table(heads, rows),
    make('details', {}, make('summary', {}, text.of('benchmark.checks')), ...fairness),
  ];
}

/** @type {MakePanel} */
export function decisionPanel(context) {
  const { text } = context;
  const sizes = make('select', { ariaLabel: text.of('decision.size') }, ...SIZES.map((size) => new Option(size)));
  sizes.value = SIZES[1];
  const { root, bar, update } = measurement(context, 'decision', {
    label: text.of('decision.start'),
    describe: async (result) => describe(text, result),
    options: () => ({ size: sizes.value.split(' × ').map(Number) }),
  });
  bar.prepend(sizes);
  root.classList.add('decision');
  return { parts: [make('section', {}, root, hint(text.of('decision.method')))], update };
}
