// Where answers to tasks are kept, by the task's identity. src/figure/task/answer.rs has their format.
import { tryStorage } from './storage.js';

const PREFIX = 'pipeline-lab:answer:';

/** @type {Map<string, string>} Those that storage refused. They last as long as the page. */
const unstored = new Map();

/** @type {(series: string | null, lesson: string | undefined, id: string) => string} As src/figure/task/format.rs makes it. */
export const identityOf = (series, lesson, id) => [series, lesson, id].filter(Boolean).join('/');

export const readAnswer = (/** @type {string} */ id) =>
  unstored.get(id) ?? tryStorage(() => localStorage.getItem(PREFIX + id));

/** @type {(id: string, answer: string) => boolean} Returns true if it was stored. */
export function writeAnswer(id, answer) {
  const isStored = tryStorage(() => (localStorage.setItem(PREFIX + id, answer), true)) ?? false;
  if (isStored) unstored.delete(id);
  else unstored.set(id, answer);
  return isStored;
}

export const canStoreAnswers = () =>
  tryStorage(() => (localStorage.setItem(PREFIX, ''), localStorage.removeItem(PREFIX), true)) ?? false;

/** @type {(id: string) => import('./types.js').StoredAnswer | undefined} */
export const answerTo = (id) => tryStorage(() => JSON.parse(`${readAnswer(id)}`)) ?? undefined;

/** @param {string} series */
export function answersIn(series) {
  const keys = tryStorage(() => Object.keys(localStorage)) ?? [];
  const stored = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  // Without a series, an identity starts with its lesson, and has one part fewer.
  const isInSeries = (/** @type {string} */ id) => id.startsWith(`${series}/`) && id.split('/').length === 3;
  const ids = [...new Set([...stored, ...unstored.keys()])].filter(isInSeries);
  return ids.sort().flatMap((id) => answerTo(id) ?? []);
}
