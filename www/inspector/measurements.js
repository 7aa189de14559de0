// Keeps the pass strip and the frame's figures up to date. They are measured once the settings have come to rest.
import { asMessage, message } from '../failure.js';
import { THUMBNAIL_WIDTH, frameFigures, passCard } from './strip.js';

/** @import { Driver } from '../driver.js' */
/** @import { Text } from '../text.js' */
/** @import { Stats } from '../types.js' */

const REST_MS = 350;

export class Measurements {
  strip;
  totals;

  #driver;
  #onStats;
  /** @type {Text | undefined} Set while a measurement is due. */
  #due;
  #timer = 0;
  /** Counts changes, so that a measurement can tell when it has been overtaken. */
  #revision = 0;

  /**
   * @param {Driver} driver
   * @param {(stats: Stats) => void} onStats
   */
  constructor(driver, onStats) {
    this.#onStats = onStats;
    this.#driver = driver;
    ({ strip: this.strip, totals: this.totals } = driver.view.slots);
  }

  /**
   * @param {Text} text
   * @param {boolean} wanted Whether `onStats` wants them, even if neither part is on show.
   */
  invalidate(text, wanted) {
    this.#revision++;
    this.#due = wanted || this.strip.parentNode || this.totals.parentNode ? text : undefined;
    if (this.#due) this.strip.ariaBusy = this.totals.ariaBusy = 'true';
    this.schedule();
  }

  schedule() {
    clearTimeout(this.#timer);
    const text = this.#due;
    if (text && this.#driver.isVisible) this.#timer = window.setTimeout(() => this.#driver.undisturbed(() => this.#measure(text)), REST_MS);
  }

  #retry() {
    this.#driver.view.messages.clearErrors('inspector');
    this.schedule();
  }

  /** @param {Text} text */
  async #measure(text) {
    const revision = this.#revision;
    const figure = this.#driver.session.settled;
    const isCurrent = () => revision === this.#revision && figure === this.#driver.session.figure;
    if (!figure || !this.#due || !this.#driver.isVisible) return;
    try {
      /** @type {Stats} */
      const stats = await figure.stats();
      // What runs once comes first, as it does in time.
      const passes = this.strip.parentNode ? stats.passes.toSorted((a, b) => Number(b.once) - Number(a.once)) : [];
      const cards = [];
      for (const pass of passes) {
        if (isCurrent()) cards.push(passCard(text, pass, await figure.attachment(pass.name, false, THUMBNAIL_WIDTH)));
      }
      if (!isCurrent()) return;
      this.strip.replaceChildren(...cards);
      this.totals.replaceChildren(frameFigures(text, stats));
      this.strip.ariaBusy = this.totals.ariaBusy = null;
      this.#due = undefined;
      this.#onStats(stats);
    } catch (cause) {
      // The figure that replaces this one is measured in its turn.
      if (asMessage(cause).key !== 'device.lost' && isCurrent() && this.#driver.isVisible) {
        this.#driver.view.messages.showError('inspector', message('inspect.failed', { reason: asMessage(cause) }), () => this.#retry());
      }
    }
  }
}
