// The course's articles, read as text. They are plain enough for patterns.
import { existsSync, readFileSync } from 'node:fs';
import { inRoot } from './run.js';

/** @type {(name: string, language?: string) => string} */
const pathOf = (name, language = 'en') => inRoot(`www/course/articles/${language}/${name}.html`);

/** @type {(name: string, language?: string) => string} */
export const articleOf = (name, language) => readFileSync(pathOf(name, language), 'utf8');

/** @type {(lesson: string, language?: string) => string[]} The markup of each. A lesson with no article yet has none. */
export const tasksOf = (lesson, language) =>
  (existsSync(pathOf(lesson, language)) && articleOf(lesson, language).match(/<lab-task[^]*?<\/lab-task\s*>/g)) || [];

/** @param {string} markup One of those that `tasksOf` gives. */
export const idOfTask = (markup) => /** @type {RegExpMatchArray} */ (markup.match(/^<lab-task\s+id="(.+?)"/))[1];

/** @param {string} lesson */
export const stepIdsOf = (lesson) => [...articleOf(lesson).matchAll(/<section id="(.+?)"/g)].map(([, id]) => id);
