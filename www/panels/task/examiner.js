// Draws a task's target and judges answers, in a figure of its own that is off screen. So nothing depends on the size of
// the student's screen, and a shader from anyone goes through the same checks as one that is typed.
import { asMessage, ignore, message } from '../../base/message.js';

/** @import { Handle, Judged, OffScreen, Settings, TaskStatus } from '../../base/types.js' */

/** @type {[number, number]} In pixels. Verdicts depend on it, so it must not change. */
const SIZE = [480, 270];
/** A shader that never ends does not always lose the device by itself. */
const TIME_LIMIT_MS = 30_000;

/** @type {(problem: string) => Judged} There is no picture, so all of it differs. */
export const refused = (problem) => ({ passed: false, share: 1, unmet: [], counts: [], problem });

export class Examiner {
  #figure;
  #size = SIZE;
  /** @type {Promise<unknown>} */
  #lastJob = Promise.resolve();
  /** @type {ImageData | undefined} */
  #target;

  /**
   * @param {OffScreen} offScreen
   * @param {Record<string, string | null | undefined>} attributes As an element would have them.
   */
  constructor(offScreen, attributes) {
    this.#figure = offScreen(attributes, () => this.#size);
  }

  /** Rejects with what is wrong with the task. */
  open() {
    return this.#inTurn(async () => taskOf(this.#figure));
  }

  /** Answers that may reach the target, the likeliest first. @returns {Promise<string[]>} */
  routes() {
    return this.#inTurn(() => this.#figure.ask('routes'));
  }

  /** Rejects where this device cannot draw it. */
  prepareTarget() {
    return this.#inTurn(async () => (this.#target ??= await this.#drawGoal(SIZE, null)));
  }

  /** @type {(size: [number, number], seenFrom: Settings) => Promise<ImageData>} The target, to show to the student. */
  targetAt(size, seenFrom) {
    return this.#inTurn(() => this.#drawGoal(size, seenFrom));
  }

  /** @type {(answer: string) => Promise<Judged>} */
  async check(answer) {
    const target = await this.prepareTarget();
    return this.#inTurn(async () => {
      const judged = await this.#guarded(() => this.#judge(answer, target));
      return judged ?? refused(this.#figure.text.of('task.lostDevice'));
    });
  }

  /** @type {(answer: string, target: ImageData) => Promise<Judged>} */
  async #judge(answer, target) {
    const figure = this.#figure;
    this.#size = SIZE;
    const refusal = await figure.perform({ task: { poseAsAnswer: answer } }).then(ignore, (error) => error);
    if (refusal && figure.status.state === 'failed') throw refusal;
    if (refusal) return refused(refusal.message);
    const picture = await figure.ask('capture');
    const [problem] = figure.problems();
    // Without naga, nothing is known of the answer, so it must not be marked wrong.
    if (problem?.rule === 'tools-missing') throw message('task.unchecked', { why: problem.message });
    if (problem) return refused(problem.message);
    const stats = figure.status.task?.atMost.length ? await figure.stats() : null;
    return figure.ask('verdict', [picture, target, stats]);
  }

  /** @type {(size: [number, number], seenFrom: Settings | null) => Promise<ImageData>} */
  async #drawGoal(size, seenFrom) {
    const figure = this.#figure;
    this.#size = size;
    const picture = await this.#guarded(async () => {
      await figure.perform({ task: { poseAsGoal: seenFrom } });
      return figure.ask('capture');
    });
    const why = picture ? figure.problems()[0]?.message : figure.text.of('task.lostDevice');
    if (why) throw message('task.noTarget', { why });
    return picture;
  }

  /** @type {<T>(work: () => Promise<T>) => Promise<T | undefined>} Gives nothing if the device was lost. */
  async #guarded(work) {
    const figure = this.#figure;
    const device = await figure.device(figure.status.backend ?? 'webgl2');
    const timer = figure.lesson?.hasShader ? window.setTimeout(device.destroy, TIME_LIMIT_MS) : 0;
    const outcome = await device.attempt(work).finally(() => clearTimeout(timer));
    // The figure would otherwise run the same code on the next device.
    if (!outcome) figure.act({ task: 'restart' });
    return outcome?.result;
  }

  /** @type {<T>(job: () => Promise<T>) => Promise<T>} The figure can pose as only one thing at a time. */
  #inTurn(job) {
    const figure = this.#figure;
    const result = this.#lastJob.then(async () => {
      await figure.finish();
      taskOf(figure);
      return job();
    });
    this.#lastJob = result.catch(ignore);
    return result.catch((cause) => Promise.reject(figure.text.error(asMessage(cause))));
  }
}

/** @type {(figure: Handle) => TaskStatus} Throws why there is none, or why its model is not there. */
export function taskOf({ status }) {
  if (status.task && !status.startFailure) return status.task;
  throw status.startFailure ?? message('task.none');
}
