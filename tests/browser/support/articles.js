// The course's articles, read as text. They are plain enough for patterns.
import { existsSync, readFileSync } from 'node:fs';
import { inRoot } from '../../../scripts/lib/run.js';

export const articleOf = (name, language = 'en') =>
  readFileSync(inRoot(`www/course/articles/${language}/${name}.html`), 'utf8');

/** What tests/steps/ says that each step must do, by its id. */
export function claimsOf(lesson) {
  const path = inRoot(`tests/steps/${lesson}.json`);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
}

/** What tests/tasks/ has for each task, by its id: a solution, and answers that are plausible but wrong. */
export function answersOf(lesson) {
  const path = inRoot(`tests/tasks/${lesson}.json`);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
}

export const tasksOf = (lesson, language) => articleOf(lesson, language).match(/<lab-task[^]*?<\/lab-task\s*>/g) ?? [];

export const stepIdsOf = (lesson) => [...articleOf(lesson).matchAll(/<section id="(.+?)"/g)].map(([, id]) => id);
