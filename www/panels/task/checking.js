// Checks the answer that a student's figure holds.
import { Examiner, refused, taskOf } from './examiner.js';

/** @import { Handle, Judged } from '../../base/types.js' */

/** @typedef {{ attributes: string, examiner: Examiner, last?: { answer: string, verdict: Judged } }} Sitting */

/** @type {WeakMap<Handle, Sitting>} */
const sittings = new WeakMap();

/** @param {Handle} figure Its examiner, with the last verdict. They last until the task or the back end changes. */
export function sittingOf(figure) {
  const written = ['lesson', 'src', 'state', 'link', 'task'].map((name) => [name, figure.attribute(name)]);
  const attributes = { ...Object.fromEntries(written), backend: figure.status.backend, lang: figure.text.language };
  const known = sittings.get(figure);
  if (known?.attributes === JSON.stringify(attributes)) return known;
  /** @type {Sitting} */
  const sitting = { attributes: JSON.stringify(attributes), examiner: new Examiner(figure.offScreen, attributes) };
  sittings.set(figure, sitting);
  return sitting;
}

/** @type {<T>(figure: Handle, work: (examiner: Examiner) => Promise<T>) => Promise<T>} A failure may pass, so the next try starts afresh. */
export function withExaminer(figure, work) {
  return work(sittingOf(figure).examiner).catch((cause) => (sittings.delete(figure), Promise.reject(cause)));
}

/** @param {Handle} figure */
export async function check(figure) {
  await figure.finish();
  const [{ id, answer, isHeld }, [problem], sitting] = [taskOf(figure), figure.problems(), sittingOf(figure)];
  const verdict = await withExaminer(figure, async (examiner) => {
    if (!problem) return examiner.check(answer);
    // That this device cannot draw the target matters more than what is wrong with the answer.
    if (!isHeld) await examiner.prepareTarget();
    return refused(problem.message);
  });
  sitting.last = { answer, verdict };
  if (verdict.passed && figure.status.task?.id === id) figure.act({ task: { pass: answer } });
  return verdict;
}
