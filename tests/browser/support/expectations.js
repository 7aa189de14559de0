// What the articles' steps and tasks are expected to do.
import { existsSync, readFileSync } from 'node:fs';
import { inRoot } from '../../../scripts/lib/run.js';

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
