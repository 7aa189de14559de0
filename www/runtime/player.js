// Decides when a figure draws. One that is still, or off screen, asks for no animation frames at all.
//
// In motion, a weak GPU gets fewer pixels to draw: src/figure/motion/ chooses how many. This file knows when the figure
// is in motion, and draws the exact picture once it rests.
import { ignore } from '../base/message.js';

/** @import { Figure } from '../base/types.js' */

/** After a stall, the motion resumes where it was and does not jump. */
const MAX_STEP_SECONDS = 0.25;
/** Changes that follow each other more closely are one drag: of the camera, a wheel, a held key or a slider. */
const REST_MS = 150;

/** @type {Promise<unknown>} */
let lastMeasurement = Promise.resolve();
/** @type {Promise<unknown> | undefined} */
let measuring;

/**
 * Runs one measurement at a time, with every figure of the page held still.
 * @template T
 * @param {() => Promise<T>} measure
 */
export function undisturbed(measure) {
  const result = lastMeasurement.then(() => {
    measuring = ended;
    return measure().finally(() => (measuring = undefined));
  });
  const ended = (lastMeasurement = result.catch(ignore));
  return result;
}

/**
 * @typedef {object} Playable
 * @property {() => Figure | undefined} figure There is none while it has nothing to draw.
 * @property {() => boolean} isVisible
 * @property {() => boolean} isMoving It is playing, and something in the picture depends on time.
 * @property {(seconds: number) => void} advance
 * @property {(exactSize: [number, number]) => boolean} onDrawn Returns true if the canvas has fewer pixels than that.
 */

export class Player {
  #playable;
  #isStale = false;
  #isReduced = false;
  /** A change that may be part of a drag waits to be drawn. */
  #hasDragStep = false;
  /** @type {PromiseWithResolvers<void> | undefined} From when such a change is drawn, until no more follow. */
  #drag;
  #dragSteps = 0;
  #request = 0;
  /** @type {number | undefined} */
  #lastTime;

  /** @param {Playable} playable */
  constructor(playable) {
    this.#playable = playable;
  }

  /** Says that the canvas is out of date. */
  invalidate({ mayBeDrag = false } = {}) {
    this.#isStale = true;
    this.#hasDragStep ||= mayBeDrag;
    this.schedule();
  }

  /** Resolves when no drag is under way. */
  async atRest() {
    await this.#drag?.promise;
  }

  /** Draws the exact picture now. */
  draw() {
    const figure = this.#playable.figure();
    this.#afterDrawing(figure?.draw() ? figure : undefined);
  }

  /**
   * Asks for an animation frame if one is needed, and else withdraws the request.
   * @returns {void}
   */
  schedule() {
    const { isVisible, figure, isMoving } = this.#playable;
    // A figure that leaves the screen keeps its last picture, and may be printed with it.
    if (this.#isReduced && !isVisible() && figure()) {
      this.#isReduced = false;
      return this.draw();
    }
    if (isVisible() && figure() && (this.#isStale || isMoving())) {
      this.#request ||= requestAnimationFrame(this.#onFrame);
    } else if (this.#request || this.#lastTime) {
      cancelAnimationFrame(this.#request);
      this.#request = 0;
      this.#lastTime = undefined;
    }
  }

  /** @param {number} time */
  #onFrame = (time) => {
    this.#request = 0;
    // A change by the reader still shows at once.
    if (measuring && !this.#isStale) {
      this.#lastTime = undefined;
      return void measuring.then(() => this.schedule());
    }
    if (this.#playable.figure()?.isBehind()) return this.schedule();
    const isMoving = this.#playable.isMoving();
    if (isMoving) {
      this.#playable.advance(Math.min((time - (this.#lastTime ?? time)) / 1000, MAX_STEP_SECONDS));
      this.#lastTime = time;
    }
    const figure = this.#playable.figure();
    // A change that comes alone, such as a click, is drawn exactly at once.
    const finished = figure?.drawPaced(isMoving || (this.#hasDragStep && Boolean(this.#drag)));
    if (this.#hasDragStep) this.#waitForRest(finished);
    this.#afterDrawing(finished && figure);
  };

  /** @param {Figure | undefined} figure If it drew. */
  #afterDrawing(figure) {
    this.#isStale = this.#hasDragStep = false;
    if (figure) this.#isReduced = this.#playable.onDrawn(figure.exactSize());
    this.schedule();
  }

  /** @param {Promise<void> | undefined} finished Of a drag's latest frame. A slow one holds up the reader's next move. */
  async #waitForRest(finished) {
    const step = ++this.#dragSteps;
    this.#drag ??= Promise.withResolvers();
    await finished;
    await new Promise((resolve) => setTimeout(resolve, REST_MS));
    if (step !== this.#dragSteps) return;
    // A browser hands over a pointer's moves only just before an animation frame, however late that is.
    if (this.#playable.isVisible()) await new Promise(requestAnimationFrame);
    if (step !== this.#dragSteps) return;
    if (this.#hasDragStep && this.#request) return void this.#waitForRest(undefined);
    this.#drag = void this.#drag.resolve();
    if (this.#isReduced) this.invalidate();
  }
}
