// Puts a broken rule, or a fault in a reader's code, into words.

/** @import { Text } from '../base/text.js' */
/** @import { BrokenRule, Status } from '../base/types.js' */

/** @type {(problem: Status['problems'][number], text: Text, hasHints: boolean) => BrokenRule} */
export function explainProblem(problem, text, hasHints) {
  const { place, path, args = [], ...words } = problem.diagnostic ?? {};
  // A few rules speak of a lesson's own fields, and have other words for a frame.
  const inFrame = (/** @type {string} */ key) => problem.keys.at(-1) === 'frame' && text.find(key) && key;
  const rule = inFrame(`ruleInFrame.${problem.rule}`) || `rule.${problem.rule}`;
  const fix = inFrame(`fixInFrame.${problem.rule}`) || `fix.${problem.rule}`;
  const keys = [place && 'shader.place', path && 'sandbox.path', rule, hasHints && fix];
  const values = { key: path ?? problem.keys.at(-1), ...place, ...words, ...Object.fromEntries(args) };
  const sentences = keys.flatMap((key) => (key && text.find(key) ? [text.of(key, values)] : []));
  return { ...problem, message: sentences.join(' ') };
}
