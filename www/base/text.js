// Puts messages and numbers into the reader's language.
import english from '../locales/en.json' with { type: 'json' };
import { asMessage, isAbort, isMessage } from './message.js';

/** @import { Facts, Message } from './types.js' */

export class Text {
  /** @type {Record<string, string>[]} They are not merged, since a page makes a `Text` for each of its many parts. */
  #tables;

  /**
   * English is built in, so that even a failed download can be explained.
   * @param {object[]} tables Each has strings by key. A later one overrides an earlier one.
   */
  constructor(language = 'en', tables = []) {
    this.language = language;
    this.#tables = /** @type {Record<string, string>[]} */ ([english, ...tables].reverse());
  }

  /** @type {(key: string) => string | undefined} For a text that is optional, such as a control's label. */
  find = (key) => this.#tables.find((table) => Object.hasOwn(table, key))?.[key];

  /**
   * @param {string} key
   * @param {Record<string, unknown>} [args] Each `{name}` in the text is replaced by one.
   * @returns {string}
   */
  of(key, args = {}) {
    return (this.find(key) ?? key).replace(/\{(\w+)\}/g, (_, name) => this.#argument(args[name]));
  }

  /** @param {Message} message */
  tell({ key, args }) {
    return this.of(key, Object.fromEntries(args));
  }

  /** @param {unknown} cause Anything that was thrown. */
  error(cause) {
    return isAbort(cause)
      ? /** @type {Error} */ (cause)
      : new Error(this.tell(asMessage(cause)), { cause: asMessage(cause) });
  }

  /** @type {(facts: Facts<Message>) => Facts} */
  facts = ({ columns, rows, notes }) => ({
    columns: columns.map((key) => this.of(key)),
    rows: rows.map((row) => ({ ...row, name: this.tell(row.name) })),
    notes: notes.map((note) => this.tell(note)),
  });

  /** @type {(number: number, options?: Intl.NumberFormatOptions) => string} */
  number = (number, options) => number.toLocaleString(this.language, options);

  /** @param {unknown} value */
  #argument(value) {
    if (isMessage(value)) return this.tell(value);
    if (Array.isArray(value)) return value.map((item) => JSON.stringify(item)).join(', ');
    // Small numbers are often typed back in, so they get no separators.
    if (typeof value === 'number') return this.number(value, { useGrouping: Math.abs(value) >= 1e4 });
    return String(value);
  }
}
