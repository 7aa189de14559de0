// What the scripts of index.html share.
import { cached, download } from '../base/download.js';

/** @typedef {'en' | 'es' | 'ko'} Language */

export const one = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** The reader came by a link, and not by a reload or by Back. */
export const isFreshVisit = Object(performance.getEntriesByType('navigation')[0]).type === 'navigate';

export const pageLanguage = () => /** @type {Language} */ (document.documentElement.lang);

/** @param {string} lesson A language that the reader has chosen goes along. */
export function addressOf(lesson) {
  const language = new URLSearchParams(location.search).has('lang') ? `&lang=${pageLanguage()}` : '';
  return `?lesson=${lesson}${language}`;
}

/** In dist/, this script's query is the build's hash, so a cache never gives it the text of another build. */
const loadFile = cached((/** @type {string} */ path) =>
  download(new URL(`articles/${path}${new URL(import.meta.url).search}`, import.meta.url), (response) =>
    response.text(),
  ),
);

/** @param {string} name Of one of the course's own files in articles/. Nothing of a reader's is ever read as HTML. */
export async function loadText(name) {
  const template = document.createElement('template');
  template.innerHTML = await loadFile(`${pageLanguage()}/${name}.html`);
  for (const link of template.content.querySelectorAll('a[href^="?lesson="]'))
    link.setAttribute('href', addressOf(`${new URLSearchParams(`${link.getAttribute('href')}`).get('lesson')}`));
  return template.content;
}
