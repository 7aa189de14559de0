// The contents list, the links to the neighbouring lessons, and the page's title.
import { answerTo, identityOf } from '../base/answers.js';
import { make } from '../ui/dom.js';
import CHAPTERS from './contents.json' with { type: 'json' };
import { addressOf, one, pageLanguage } from './page.js';
import TEXT from './text.json' with { type: 'json' };

export const LESSONS = CHAPTERS.flatMap(({ lessons }) => lessons);

/** A tick for each task that is done, and a ring for each that is not. It runs whenever the list opens. */
function markTasks() {
  const states = LESSONS.map(({ id, tasks }) =>
    tasks.map((task) => Boolean(answerTo(identityOf('course', id, task))?.passed)),
  );
  const tally = (/** @type {boolean[]} */ all) => `${all.filter(Boolean).length}/${all.length}`;
  for (const [index, item] of document.querySelectorAll('#contents ol ol > li').entries()) {
    const ariaLabel = `${TEXT.tasksDone[pageLanguage()]} ${tally(states[index])}`;
    const marks = states[index].map((isDone) => make('i', { className: isDone ? 'done' : '' }, isDone ? '✓' : '○'));
    item.querySelector('.tasks')?.remove();
    if (marks.length) item.append(make('span', { className: 'tasks', role: 'img', ariaLabel }, ...marks));
  }
  one('#tally').textContent = tally(states.flat());
}

one('#contents').addEventListener('beforetoggle', markTasks);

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
