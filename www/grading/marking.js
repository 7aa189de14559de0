// Checks every answer again, on the teacher's device and against the teacher's tasks.
import { asMessage } from '../base/message.js';
import { Examiner } from '../panels/task/examiner.js';
import { offScreen } from '../runtime/session.js';

/** @import { Gradebook, Judged, TaskStatus } from '../base/types.js' */
/** @import { Attributes } from './sources.js' */

/** @typedef {TaskStatus & { attributes: Attributes, examiner: Examiner }} SetTask */

/** After several losses in half a minute, the page is given no device until that time has passed. */
const PAUSE_MS = 5000;
const MAX_PAUSES = 8;

/** @type {(attributes: Attributes) => Promise<SetTask>} Rejects unless this device can draw its target. */
export async function openTask(attributes) {
  const examiner = new Examiner(offScreen, attributes);
  const status = await examiner.open();
  await examiner.prepareTarget();
  return { ...status, attributes, examiner };
}

/** @type {(task: SetTask, answer: string) => Promise<Judged>} */
async function checkPatiently(task, answer) {
  for (let pauses = 0; ; pauses++) {
    try {
      return await task.examiner.check(answer);
    } catch (cause) {
      // A figure that has failed stays so.
      task.examiner = new Examiner(offScreen, task.attributes);
      if (asMessage(cause).key !== 'device.keepsFailing' || pauses === MAX_PAUSES) throw cause;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }
}

/**
 * Gives a verdict for each answer, or else why it could not be checked.
 * @param {SetTask[]} tasks
 * @param {Gradebook['answers']} answers
 * @param {(done: number) => void} onProgress
 */
export async function checkAll(tasks, answers, onProgress) {
  /** @type {(Judged | Error)[]} */
  const verdicts = [];
  // Task by task, so that each scene goes to the device only once.
  const ordered = [...answers.entries()].sort(([, a], [, b]) => a.task - b.task);
  for (const [done, [index, { task, settings }]] of ordered.entries()) {
    onProgress(done);
    verdicts[index] = await checkPatiently(tasks[task], settings).catch((error) => error);
  }
  return verdicts;
}
