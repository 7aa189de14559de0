// What the present strategy costs, three measurements, and the adviser.
import { ignore } from '../../base/message.js';
import { Controls } from '../../ui/controls.js';
import { make } from '../../ui/dom.js';
import { cpuTime, gpuTime, overdraw } from '../inspector/strip.js';
import { latestOnly } from '../../base/latest-only.js';
import { charted, csvButton, lateReports, measurement, withSpread } from '../shared/measurement.js';
import { hint, section, table } from '../shared/pieces.js';

/** @import { ChangeCost, Sweep } from '../../base/types.js' */
/** @import { Context, MakePanel } from '../index.js' */

/** @type {MakePanel} */
export function switchesPanel({ lesson, text }) {
  const root = make('div');
  const heads = ['pass', 'draws', 'switches', 'bindGroups', 'overdraw', 'cpuMs', 'gpuMs'].map((name) =>
    text.of(`stat.${name}`),
  );
  return {
    parts: [root],
    update: () => (root.ariaBusy = root.firstChild && 'true'),
    showStats(stats) {
      const pass = stats.passes.find(({ name }) => name === lesson.mainPass);
      if (!pass) return;
      const counts = [pass.draws, pass.pipelineSwitches, pass.bindGroupSwitches].map((count) => text.number(count));
      const times = [overdraw(text, stats), cpuTime(text, stats), gpuTime(text, pass)];
      root.replaceChildren(table(heads, [[text.of(`pass.${pass.name}`), ...counts, ...times]]));
      root.ariaBusy = null;
    },
  };
}

/** @type {(name: string, describe: (context: Context, result: any) => Promise<(Node | false)[]>) => MakePanel} */
const measuringPanel = (name, describe) => (context) => {
  const [title, method, label] = [`${name}.title`, `${name}.method`, `${name}.start`].map((key) =>
    context.text.of(key),
  );
  const { root, update } = measurement(context, name, { label, describe: (result) => describe(context, result) });
  return { parts: [section(title, hint(method), root)], update };
};

export const sweepPanel = measuringPanel('sweep', async (context, /** @type {Sweep} */ sweep) => {
  const [{ text }, { settings, steps, crossover }] = [context, sweep];
  const [x, strategies] = [steps.map(({ variants }) => variants), Object.keys(steps[0].times)];
  const isWhole = steps.every(({ times }) => Object.values(times).every(({ frame }) => frame));
  const verdict = crossover === null ? 'sweep.never' : crossover === x[0] ? 'sweep.always' : 'sweep.crossover';
  const key = isWhole ? verdict : 'comparison.disturbed';
  const series = strategies.map((label) => ({ label, spreads: steps.map(({ times }) => times[label].frame) }));
  const [xLabel, yLabel] = [text.of('label.variants'), text.of('measure.frameMs')];
  const rows = x.map((count, step) => [`${count}`, ...series.map(({ spreads }) => withSpread(text, spreads[step]))]);
  return [
    make('p', {}, make('strong', {}, text.of(key, { variants: crossover })), ' ', text.of('sweep.of', settings)),
    await charted(context, { x, xLabel, yLabel, series, mark: crossover }, table([xLabel, ...strategies], rows)),
    csvButton(text, 'sweep', sweep),
  ];
});

export const changePanel = measuringPanel('change', async ({ text }, /** @type {ChangeCost[]} */ levels) => {
  const heads = ['change.level', 'change.needs', 'change.cost', 'measure.frame'].map((key) => text.of(key));
  const rows = levels.map(({ level, change, frame }) => [
    level,
    text.of(`change.${level}`),
    ...[change, frame].map((spread) => withSpread(text, spread)),
  ]);
  return [table(heads, rows), lateReports(text, levels[0].drainMs)];
});

export const compilesPanel = measuringPanel('compiles', async ({ text }, result) => {
  const { pipelines, together, inTurn, verdict, backend } = result;
  const words = { pipelines, together: withSpread(text, together), inTurn: withSpread(text, inTurn) };
  const key = backend === 'webgl2' ? 'compiles.onlyInTurn' : `compiles.${verdict}`;
  const isWhole = inTurn && (together || backend === 'webgl2');
  return [make('p', {}, text.of(isWhole ? key : 'comparison.disturbed', words))];
});

/** @type {MakePanel} */
export function adviserPanel({ figure, lesson, text }) {
  const keys = lesson.controls.map(({ key }) => key).filter((key) => key.startsWith('adviser.'));
  const [controls, advice] = [new Controls(figure, keys), make('p', { className: 'advice', role: 'status' })];
  const advise = latestOnly(async () => {
    const answer = await figure.ask('advice').catch(ignore);
    if (answer && text.tell(answer) !== advice.textContent) advice.textContent = text.tell(answer);
  });
  return {
    parts: [section(text.of('adviser.title'), controls.root, advice, hint(text.of('adviser.history')))],
    update: () => (controls.update(), advise()),
  };
}
