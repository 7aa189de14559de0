// A figure's counts and timings. They run one at a time while the page is held still, and their results are kept.
import { ignore } from '../base/message.js';
import { measure } from './rounds.js';
import { undisturbed } from './player.js';
import { useShaderTools } from './shader.js';

/** @import { Text } from '../base/text.js' */
/** @import { Handle } from '../base/types.js' */
/** @import { Lifecycle } from './lifecycle.js' */

/**
 * @typedef {object} Owner
 * @property {Lifecycle['use']} use It rejects in the reader's language.
 * @property {() => Text} text
 * @property {() => void} onFinished
 */

export class Measurements {
  /** @type {Handle['results']} */
  results = {};
  finishedCount = 0;

  #life;
  #owner;
  /** @type {{ revision: number, stats?: any, diagnose?: any } | undefined} */
  #counted;

  /**
   * @param {Lifecycle} life
   * @param {Owner} owner
   */
  constructor(life, owner) {
    this.#life = life;
    this.#owner = owner;
  }

  /** @type {Handle['stats']} */
  stats() {
    return this.#undisturbed((figure) => figure.ask('stats', null));
  }

  /** @type {Handle['diagnose']} */
  async diagnose({ isCheck = false, isStale = () => false } = {}) {
    const instrument = (/** @type {Uint8Array} */ request) => useShaderTools('instrument', request);
    /** @type {any[]} */
    const draws = await this.#undisturbed((figure) => figure.ask('diagnose', { instrument, isCheck, isStale }));
    return draws.map(({ cause, ...draw }) => ({
      ...draw,
      cause: cause && { fate: cause.fate, field: cause.field, message: this.#owner.text().tell(cause.message) },
      fix: cause?.fix,
    }));
  }

  /** @type {Handle['counted']} */
  counted(what) {
    const { revision } = this.#life.contents;
    if (this.#counted?.revision !== revision) this.#counted = { revision };
    const kept = this.#counted;
    kept[what] ??= this[what]().catch((cause) => (delete kept[what], Promise.reject(cause)));
    return kept[what];
  }

  /** @type {Handle['measure']} */
  measure(name, options = {}) {
    return this.#undisturbed(async (_, device) => {
      const lesson = `${this.#life.contents.lesson?.id}`;
      const finished = await measure(this.#life, device, name, options);
      // A copy, since the caller may change what it is given.
      (this.results[lesson] ??= {})[name] = structuredClone(finished);
      this.finishedCount++;
      this.#owner.onFinished();
      return finished.result;
    });
  }

  /** @type {<T>(work: Parameters<typeof Lifecycle.prototype.use<T>>[0]) => Promise<T>} */
  async #undisturbed(work) {
    // Waiting first keeps a figure that is still loading from holding the others still.
    await this.#owner.use(ignore, 'everything');
    return undisturbed(() => this.#owner.use(work, 'picture'));
  }
}
