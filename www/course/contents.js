// The contents list, the links to the neighbouring lessons, and the page's title.
import { make } from '../ui/dom.js';
import CHAPTERS from './contents.json' with { type: 'json' };
import { addressOf, one, pageLanguage } from './page.js';

export const LESSONS = CHAPTERS.flatMap(({ lessons }) => lessons);

/** @param {string} openId */
export function showContents(openId) {
  const language = pageLanguage();
  const index = LESSONS.findIndex(({ id }) => id === openId);
  const item = (/** @type {(typeof LESSONS)[number]} */ { id, title }) =>
    make('li', {}, make('a', { href: addressOf(id), ariaCurrent: id === openId ? 'page' : null }, title[language]));
  const chapters = CHAPTERS.map(({ title, lessons }) =>
    make(
      'li',
      {},
      make('b', {}, title[language]),
      make('ol', { start: LESSONS.indexOf(lessons[0]) + 1 }, ...lessons.map(item)),
    ),
  );
  one('#contents > ol').replaceChildren(...chapters);

  for (const [relation, to] of Object.entries({ prev: LESSONS[index - 1], next: LESSONS[index + 1] })) {
    const link = Object.assign(one(`[rel=${relation}]`), { hidden: !to, href: to ? addressOf(to.id) : '' });
    link.children[1].textContent = to?.title[language];
  }
  const title = LESSONS[index]?.title[language] ?? openId;
  one('#place span').textContent = index < 0 ? '' : `${index + 1}/${LESSONS.length} ${title}`;
  document.title = `${title} · Pipeline Lab`;
}
