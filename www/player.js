// Decides when a figure draws. One that is still, or off screen, asks for no animation frames at all.

/** @import { Session } from './session.js' */

/** After a stall, the motion resumes where it was and does not jump. */
const MAX_STEP_SECONDS = 0.25;

/** @type {Set<Player>} */
const waiting = new Set();
/** @type {Promise<unknown>} */
let measurements = Promise.resolve();
let measuring = false;

/**
 * Runs one measurement at a time, with every figure of the page held still.
 * @template T
 * @param {() => Promise<T>} measure
 */
export function undisturbed(measure) {
  const result = measurements.then(async () => {
    measuring = true;
    try {
      return await measure();
    } finally {
      measuring = false;
      for (const player of waiting) player.wake();
      waiting.clear();
    }
  });
  measurements = result.catch(() => {});
  return result;
}

export class Player {
  #session;
  #onAdvance;
  #onDrawn;
  #visible = false;
  #stale = false;
  #held = true;
  #request = 0;
  /** @type {number | undefined} */
  #lastTime;

  /**
   * @param {Session} session
   * @param {() => void} onAdvance
   * @param {() => void} onDrawn
   */
  constructor(session, onAdvance, onDrawn) {
    this.#onDrawn = onDrawn;
    this.#session = session;
    this.#onAdvance = onAdvance;
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    this.#visible = visible;
    this.wake();
  }

  /** The canvas is out of date. */
  invalidate() {
    this.#stale = true;
    this.wake();
  }

  /** A new figure may lack its state or its model, so nothing more is drawn until `draw` is called. */
  hold() {
    this.#held = true;
    this.wake();
  }

  draw() {
    this.#stale = this.#held = false;
    if (this.#session.figure?.draw()) this.#onDrawn();
    this.wake();
  }

  wake() {
    const { figure } = this.#session;
    if (figure && !this.#held && this.#visible && (this.#stale || figure.isMoving())) {
      this.#request ||= requestAnimationFrame(this.#onFrame);
    } else {
      cancelAnimationFrame(this.#request);
      this.#request = 0;
      this.#lastTime = undefined;
    }
  }

  /** @param {number} time */
  #onFrame = (time) => {
    this.#request = 0;
    const { figure } = this.#session;
    if (!figure) return;
    // A change by the reader still shows at once.
    if (measuring && !this.#stale) {
      this.#lastTime = undefined;
      waiting.add(this);
      return;
    }
    if (figure.isMoving()) {
      figure.advance(Math.min((time - (this.#lastTime ?? time)) / 1000, MAX_STEP_SECONDS));
      this.#lastTime = time;
      this.#onAdvance();
    }
    this.draw();
  };
}
