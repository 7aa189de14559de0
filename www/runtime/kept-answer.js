// Keeps a student's answer across reloads, and the same in every tab.
import { canStoreAnswers, readAnswer, writeAnswer } from '../base/answers.js';

/** @import { Figure, TaskStatus } from '../base/types.js' */

export class KeptAnswer {
  isStored = canStoreAnswers();
  #id;
  /** @type {string | null | undefined} What storage held when it was last read or written. */
  #stored;
  /** @type {string} What the figure held then. Only a change from this is written, so opening a task overwrites nothing. */
  #held;

  /** @param {TaskStatus} task */
  constructor({ id, toStore }) {
    this.#id = id;
    this.#held = toStore;
  }

  /** @param {Figure} figure Takes what is stored, if that is new. Returns true if it was. */
  giveTo(figure) {
    const stored = readAnswer(this.#id);
    if (!stored || stored === this.#stored) return false;
    figure.act({ task: { openAnswer: stored } });
    [this.#stored, this.#held] = [stored, figure.status().task.toStore];
    return true;
  }

  /** @param {TaskStatus} task */
  keep({ toStore }) {
    if (toStore === this.#held) return;
    this.#stored = this.#held = toStore;
    this.isStored = writeAnswer(this.#id, toStore);
  }
}
