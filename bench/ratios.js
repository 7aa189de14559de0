// Sums up a run of `peers`: how many times as fast as the best peer Pipeline Lab is, scene by scene.
import { printTable } from './page.js';

/** @typedef {{ scene: string, backend: string, subject: string, frame?: number, first: number }} Result */

export const [OURS, EMPTY] = ['Pipeline Lab', 'Empty frame'];

/**
 * Each names the variant of ours that it takes, the variants of the peers that may beat it, and the time to compare.
 * @type {[name: string, ours: string, theirs: string[], time: (it: Result, empty?: Result) => number | undefined][]}
 */
const CONTESTS = [
  ['Frame, plain', 'plain', ['plain', 'tuned'], (it) => it.frame],
  ['Frame, sky', 'sky', ['sky'], (it) => it.frame],
  // The plain rows run first, and may find the driver's cache of shaders empty.
  ['First frame less an empty one', 'sky', ['sky', 'tuned'], (it, empty) => empty && it.first - empty.first],
];

/** @param {Result[]} results Of one scene on one back end. A contest that they cannot decide gives NaN. */
function ratiosOf(results) {
  const empty = results.find(({ subject }) => subject === EMPTY);
  return CONTESTS.map(([, ours, theirs, time]) => {
    const own = results.find(({ subject }) => subject === `${OURS}, ${ours}`);
    const isRival = (/** @type {Result} */ { subject }) =>
      !subject.startsWith(OURS) && theirs.some((variant) => subject.endsWith(`, ${variant}`));
    const rivals = results.filter(isRival).map((it) => time(it, empty) ?? NaN);
    return own && rivals.length ? Math.min(...rivals) / (time(own, empty) ?? NaN) : NaN;
  });
}

/** @param {number[]} ratios */
const geometricMean = (ratios) => ratios.reduce((product, ratio) => product * ratio ** (1 / ratios.length), 1);

/** @param {Result[]} results */
export function printRatios(results) {
  const shown = (/** @type {number} */ ratio) => (Number.isFinite(ratio) ? ratio.toFixed(2) : '–');
  for (const [backend, ofBackend] of Map.groupBy(results, (it) => it.backend)) {
    const scenes = Map.groupBy(ofBackend, (it) => it.scene);
    const rows = [...scenes].map(([scene, ofScene]) => ({ scene, ratios: ratiosOf(ofScene) }));
    const means = CONTESTS.map((_, index) => geometricMean(rows.map(({ ratios }) => ratios[index])));
    printTable(
      [`Times as fast as the best peer, on ${backend}`, ...CONTESTS.map(([name]) => name)],
      [...rows, { scene: 'Geometric mean', ratios: means }].map(({ scene, ratios }) => [scene, ...ratios.map(shown)]),
    );
  }
}
