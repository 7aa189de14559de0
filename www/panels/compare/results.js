// The benchmark's button and its results, and the table of what each back end can do.
import { button, make } from '../../ui/dom.js';
import { BACKEND_NAMES } from '../../ui/toolbar.js';
import { charted, csvButton, lateReports, measurement, withSpread } from '../shared/measurement.js';
import { hint, saveFile, section, table } from '../shared/pieces.js';
import { bothDevices } from './benchmark.js';

/** @import { Text } from '../../base/text.js' */
/** @import { Backend, Benchmark } from '../../base/types.js' */
/** @import { Context, MakePanel } from '../index.js' */

const SIGNS = { passed: '✓', failed: '✗', unknown: '?' };

/** @type {MakePanel} */
export function featuresPanel({ figure, text }) {
  const root = make('details', {}, make('summary', {}, text.of('compare.features')));
  const cell = (/** @type {unknown} */ value) =>
    typeof value === 'number' ? text.number(value) : text.of(value ? 'feature.yes' : 'feature.no');
  root.ontoggle = async () => {
    root.ontoggle = null;
    const { devices, missing } = await bothDevices(figure);
    const features = devices.map(({ gpu }) => gpu.features());
    const heads = devices.map(({ backend, adapter }) => `${BACKEND_NAMES[backend]}: ${adapter}`);
    const row = (/** @type {string} */ key) => [text.of(`feature.${key}`), ...features.map((it) => cell(it[key]))];
    root.append(table([text.of('feature.adapter'), ...heads], Object.keys(features[0] ?? {}).map(row)));
    root.append(...missing.map((why) => make('p', {}, why)));
  };
  return { parts: [root] };
}

/** @type {(text: Text, result: Benchmark) => HTMLElement} */
function summary(text, { mode, sides, checks, missing }) {
  const failed = checks.filter(({ status }) => status === 'failed').map(({ id }) => text.of(`check.${id}`));
  const headline = failed.length ? 'benchmark.unfair' : sides.length > 1 ? 'benchmark.fair' : 'benchmark.alone';
  const didSameWork = checks.some(({ id, status }) => id === 'work' && status === 'passed');
  const ran = (mode === 'same' ? didSameWork : sides.length > 1) ? [text.of(`benchmark.ran.${mode}`)] : [];
  const strong = make('strong', {}, text.of(headline, { checks: failed.join('; ') }));
  return make('p', {}, strong, ' ', [...ran, ...missing].join(' '));
}

/** @type {(context: Context, result: Benchmark) => Promise<HTMLElement>} */
function casesChart(context, { sides, cases }) {
  const { text } = context;
  const named = (/** @type {string} */ name) => cases.filter((it) => it.name === name);
  const series = ['separate', 'batched'].flatMap((name) =>
    sides.map(({ backend }) => ({
      label: `${BACKEND_NAMES[backend]}, ${text.of(`series.${name}`)}`,
      spreads: named(name).map(({ results }) => results[backend]?.frame ?? null),
    })),
  );
  const [x, xLabel] = [named('separate').map(({ objects }) => Number(objects)), text.of('label.objects')];
  return charted(context, { x, xLabel, yLabel: text.of('measure.frameMs'), series, logarithmic: true });
}

/** @type {(text: Text, bytes: number | null) => string} */
export const kilobytes = (text, bytes) => (bytes ? `${text.number(Math.round(bytes / 1000))} KB` : '–');

/** @type {(text: Text, result: { sides: { backend: Backend }[], checks: Benchmark['checks'] }) => HTMLElement} */
export function checksTable(text, { sides, checks }) {
  const names = sides.map(({ backend }) => BACKEND_NAMES[backend]);
  const rows = checks.map(({ id, status, found }) => [
    text.of(`check.${id}`),
    `${SIGNS[status]} ${text.of(`check.${status}`)}`,
    ...found,
  ]);
  return table([text.of('benchmark.checks'), text.of('benchmark.status'), ...names], rows);
}

/** @type {(text: Text, result: Benchmark) => HTMLElement[]} */
function tables(text, { sides, cases, checks, overheadObjects }) {
  const names = sides.map(({ backend }) => BACKEND_NAMES[backend]);
  const parts = /** @type {const} */ (['frame', 'cpu', 'gpu']);
  const heads = parts.flatMap((part) => names.map((name) => `${name}, ${text.of(`benchmark.${part}`)}`));
  const caseRows = cases.map(({ name, objects, results, verdict }) => [
    text.of(`benchmark.${name}`, { objects }),
    sides.length > 1 && sides.every(({ backend }) => results[backend]?.frame) ? text.of(`verdict.${verdict}`) : '–',
    ...parts.flatMap((part) => sides.map(({ backend }) => withSpread(text, results[backend]?.[part]))),
  ]);
  const costRows = Object.keys(sides[0].costs).map((cost) => [
    text.of(`cost.${cost}`, { objects: overheadObjects }),
    ...sides.map(({ costs }) => withSpread(text, costs[cost])),
  ]);
  const sizes = sides.map(({ downloadBytes }) => kilobytes(text, downloadBytes));
  return [
    table([text.of('benchmark.case'), text.of('benchmark.verdict'), ...heads], caseRows),
    table([text.of('benchmark.costs'), ...names], [...costRows, [text.of('cost.download'), ...sizes]]),
    checksTable(text, { sides, checks }),
  ];
}

/** @type {MakePanel} */
export function benchmarkPanel(context) {
  const { text } = context;
  const choices = ['same', 'best'].map((mode) => new Option(text.of(`benchmark.mode.${mode}`), mode));
  const modes = make('select', { ariaLabel: text.of('benchmark.mode') }, ...choices);
  /** @param {Benchmark} result */
  async function describe(result) {
    const json = () => JSON.stringify({ ...result, csv: undefined }, null, 1);
    const saveJson = button(text.of('benchmark.json'), () =>
      saveFile('webgpu-vs-webgl2.json', 'application/json', json()),
    );
    const [cases, costs, checks] = tables(text, result);
    const drainMs = Math.max(...result.sides.map(({ samples }) => samples.offScreen.conditions.drainMs));
    return [
      summary(text, result),
      await casesChart(context, result),
      cases,
      costs,
      lateReports(text, drainMs),
      checks,
      hint(text.of('benchmark.wgpu')),
      make('div', { className: 'bar' }, saveJson, csvButton(text, 'webgpu-vs-webgl2', result)),
    ];
  }
  const how = { label: text.of('benchmark.start'), describe, options: () => ({ mode: modes.value }) };
  const { root, bar, update } = measurement(context, 'benchmark', how);
  bar.prepend(modes);
  return { parts: [section(text.of('benchmark.title'), hint(text.of('benchmark.method')), root)], update };
}
