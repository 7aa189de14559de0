// index.html: the lesson and the language are those of the URL, so that each has an address and Back works.
// It uses only the elements' public members, as a teacher's page would.
import { showArticle, showFailure } from './article.js';
import { LESSONS, showContents } from './contents.js';
import { showGlossary } from './glossary.js';
import { openInFigure } from './kept-work.js';
import { one } from './page.js';
import TEXT from './text.json' with { type: 'json' };

/** @import { Language } from './page.js' */

const menu = /** @type {HTMLSelectElement} */ (one('header select'));

function show() {
  for (const open of document.querySelectorAll('[popover]')) /** @type {HTMLElement} */ (open).hidePopover?.();
  const parameters = new URLSearchParams(location.search);
  menu.value = (parameters.get('lang') ?? navigator.language).slice(0, 2);
  const language = /** @type {Language} */ (menu.value ||= 'en');
  document.documentElement.lang = one('pipeline-lab').lang = language;
  for (const element of document.querySelectorAll('[data-text]'))
    element.textContent = Object(TEXT)[`${element.getAttribute('data-text')}`][language];

  const lesson = parameters.get('lesson') || LESSONS[0].id;
  showArticle(lesson);
  showContents(lesson);
  openInFigure(lesson);
  if (parameters.has('term')) explain(`${parameters.get('term')}`);
}

/** @type {(term: string, link?: Element) => void} */
function explain(term, link) {
  showGlossary(term, link).catch(() => {
    showFailure(() => explain(term, link));
    one('#unread button').focus();
  });
}

/** @param {string | URL} url */
function go(url) {
  history.pushState(null, '', url);
  show();
}

document.body.onclick = (event) => {
  const link = /** @type {Element} */ (event.target).closest('a');
  if (!link?.getAttribute('href')?.startsWith('?') || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const term = new URLSearchParams(link.search).get('term');
  if (term !== null) return explain(term, link);
  go(link.href);
  scrollTo(0, 0);
  one('article').focus({ preventScroll: true });
};
menu.onchange = () => {
  const url = new URL(location.href);
  url.searchParams.set('lang', menu.value);
  url.searchParams.delete('term');
  go(url);
};
one('#widen').onclick = () => (one('#widen').ariaPressed = `${document.body.classList.toggle('figure-only')}`);
one('#skip').onclick = () => one('article').focus();
addEventListener('popstate', show);
show();
