// The text that one figure speaks in. It is English until another language has loaded, and whenever that fails.
import { cached, download } from '../base/download.js';
import { asMessage, ignore, message } from '../base/message.js';
import { Text } from '../base/text.js';
import { localeUrl } from './parts.js';

/** @import { Wasm } from '../base/types.js' */
/** @import { Reports } from './reports.js' */

const LANGUAGES = ['en', 'es', 'ko'];
/** How long a figure holds back its first words for their translation. */
const PATIENCE_MS = 2000;

/** @type {(language: string) => Promise<object>} */
export const loadLocale = cached(async (language) =>
  language === 'en' ? {} : download(localeUrl(language), (it) => it.json()),
);

/** @type {{ id: string, chapter: string, text: Record<string, Record<string, string>> }[] | undefined} Every renderer has the same list, with each lesson's text in all languages. */
let lessons;

export class Language {
  text = new Text();
  /** Resolves when the language is in, has failed, or has been long in coming. */
  settled = Promise.resolve();

  #wanted = 'en';
  #locale = {};
  #hasLessons = false;
  #reports;
  #onChange;

  /**
   * @param {Reports} reports
   * @param {() => void} onChange
   */
  constructor(reports, onChange) {
    this.#reports = reports;
    this.#onChange = onChange;
  }

  get lessons() {
    return lessons ?? [];
  }

  /** @param {Wasm} wasm */
  addLessons(wasm) {
    if (this.#hasLessons) return;
    lessons ??= wasm.lessons().map((/** @type {any} */ lesson) => ({ ...lesson, text: JSON.parse(lesson.text) }));
    this.#hasLessons = true;
    this.#speak(this.text.language, this.#locale);
  }

  /** @param {string} tag Such as `es-MX`. */
  choose(tag) {
    const language = (this.#wanted = LANGUAGES.find((known) => known === tag.toLowerCase().split('-')[0]) ?? 'en');
    this.#reports.clear('language');
    if (language === this.text.language) return void (this.settled = Promise.resolve());
    const loading = loadLocale(language).then(
      (locale) => language === this.#wanted && (this.#speak(language, locale), this.#onChange()),
      (cause) =>
        language === this.#wanted &&
        this.#reports.notify('language', [message('notice.language', { tag, why: asMessage(cause) })], () =>
          this.choose(tag),
        ),
    );
    this.settled = Promise.race([loading, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]).then(ignore);
  }

  get isLoading() {
    return this.#wanted !== this.text.language && !this.#reports.has('language');
  }

  /** @type {(language: string, locale: object) => void} */
  #speak(language, locale) {
    const entries = this.lessons.flatMap(({ text }) => Object.entries(text));
    this.#locale = locale;
    this.text = new Text(language, [
      locale,
      Object.fromEntries(entries.map(([key, each]) => [key, each[language] ?? each.en])),
    ]);
  }
}
