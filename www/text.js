// All that the reader sees goes through here. English is built in, so that even a failed download can be explained.
import { isMessage } from './failure.js';
import { LOCALE_FILES } from './locale-files.js';
import english from './locales/element/en.json' with { type: 'json' };

/** @import { Message } from './types.js' */

/** @typedef {'late' | 'course' | 'models'} Topic A folder of locales/, whose text is fetched only by figures that need it. */

const LANGUAGES = ['en', 'es', 'ko'];

export class Text {
  /** @type {Map<string, Promise<object>>} */
  static #files = new Map();

  /** @type {Record<string, string>} */
  #strings;

  /** @param {object[]} files */
  constructor(language = 'en', files = []) {
    this.language = language;
    this.#strings = Object.assign({}, english, ...files);
    this.id = `${language} ${files.length}`;
  }

  /**
   * @param {string} tag Such as `es-MX`.
   * @param {Iterable<Topic>} topics
   */
  static async in(tag, topics) {
    const language = LANGUAGES.find((known) => known === tag.toLowerCase().split('-')[0]) ?? 'en';
    const folders = [...(language === 'en' ? [] : ['element']), ...topics];
    return new Text(language, await Promise.all(folders.map((folder) => Text.#file(`${folder}/${language}`))));
  }

  /** @param {string} name */
  static #file(name) {
    const file = Text.#files.get(name) ?? fetch(LOCALE_FILES[name]).then((it) => it.json());
    Text.#files.set(name, file);
    file.catch(() => Text.#files.delete(name));
    return file;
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
    return (this.#strings[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => this.#argument(args[name]));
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
