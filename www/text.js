// All that the reader sees goes through here. English is built in, so that even a failed download can be explained.
import { isMessage } from './failure.js';
import english from './locales/en.json' with { type: 'json' };

/** @import { Message } from './types.js' */

export const LANGUAGES = ['en', 'es', 'ko'];

export class Text {
  /** @type {Map<string, Promise<Text>>} */
  static #loaded = new Map();

  /** @type {Record<string, string>} */
  #strings;

  constructor(language = 'en', strings = {}) {
    this.language = language;
    this.#strings = { ...english, ...strings };
  }

  /** @param {string} tag Such as `es-MX`. */
  static async in(tag) {
    const language = tag.toLowerCase().split('-')[0];
    if (language === 'en' || !LANGUAGES.includes(language)) return new Text();
    const load = async () => {
      const response = await fetch(new URL(`./locales/${language}.json`, import.meta.url));
      return new Text(language, await response.json());
    };
    const loading = Text.#loaded.get(language) ?? load();
    Text.#loaded.set(language, loading);
    return loading;
  }

  /** @param {string} key */
  has(key) {
    return key in this.#strings;
  }

  /**
   * @param {string} key
   * @param {Record<string, unknown>} [args] Each `{name}` in the text is replaced by one.
   * @returns {string}
   */
  of(key, args = {}) {
    return this.#strings[key].replace(/\{(\w+)\}/g, (_, name) => this.#argument(args[name]));
  }

  /** @param {Message} message */
  tell({ key, args }) {
    return this.of(key, Object.fromEntries(args));
  }

  /**
   * @param {number} number
   * @param {Intl.NumberFormatOptions} [options]
   */
  number(number, options) {
    return number.toLocaleString(this.language, options);
  }

  /** @param {unknown} value */
  #argument(value) {
    if (isMessage(value)) return this.tell(value);
    if (Array.isArray(value)) return value.map((item) => JSON.stringify(item)).join(', ');
    // Small numbers are often typed back in, so they get no separators.
    if (typeof value === 'number') return this.number(value, { useGrouping: Math.abs(value) >= 1e4 });
    return String(value);
  }
}
