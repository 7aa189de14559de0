// The lesson's text, and keeping the reader's place in it clear of the pinned figure.
import { ignore } from '../base/message.js';
import { tryStorage } from '../base/storage.js';
import { LESSONS } from './contents.js';
import { isFreshVisit, loadText, one, pageLanguage } from './page.js';

const [article, figure, readout] = [one('article'), one('pipeline-lab'), one('[slot=readout]')];

/** The lesson and the language that were last asked for. */
let wanted = '';

/** @param {string} lesson The figure says what is wrong with one that is not in the course. */
export async function showArticle(lesson) {
  const asked = `${lesson} ${pageLanguage()}`;
  if (asked === wanted) return;
  // Steps of another lesson would find fault with this one's settings.
  if (!wanted.startsWith(`${lesson} `)) for (const part of [article, readout]) part.replaceChildren();
  const isFirst = !wanted;
  wanted = asked;
  const index = LESSONS.findIndex(({ id }) => id === lesson);
  const text = index < 0 ? new DocumentFragment() : await loadText(lesson).catch(ignore);
  if (asked !== wanted) return;
  showFailure(text ? undefined : () => ((wanted = ''), showArticle(lesson)));
  if (!text) return;

  const pinned = text.querySelector('[slot=readout]');
  pinned?.remove();
  for (const number of pinned?.querySelectorAll('p') ?? []) number.role = 'status';
  readout.replaceChildren(...(pinned?.children ?? []));
  article.replaceChildren(text);
  if (isFirst) findPlace();
  if (LESSONS[index + 1]) loadText(LESSONS[index + 1].id).catch(ignore);
}

const placeKey = () => `pipeline-lab:place:${location.pathname}${location.search}`;
addEventListener('pagehide', () => tryStorage(() => sessionStorage.setItem(placeKey(), `${scrollY}`)));

/** The browser looked for it before the text had come. */
function findPlace() {
  const top = !isFreshVisit && Number(tryStorage(() => sessionStorage.getItem(placeKey())));
  if (top) scrollTo(0, top);
  else document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

/** @param {(() => unknown) | undefined} retry Without one, the failure is taken away. */
export function showFailure(retry) {
  one('#unread').hidden = !retry;
  one('#unread button').onclick = () => (article.focus({ preventScroll: true }), showFailure(undefined), retry?.());
}

/** @type {Element | null} */
let pressed = null;
article.addEventListener('click', ({ target }) => (pressed = /** @type {Element} */ (target).closest('lab-set')));
// Once the reader has turned to something else, the page is theirs to scroll.
for (const type of ['wheel', 'touchmove', 'keydown']) addEventListener(type, () => (pressed = null), { passive: true });

// On a phone the figure covers the top of the text, and more of it when a step opens a pane.
new ResizeObserver(() => {
  const { position } = getComputedStyle(figure);
  const { left, height } = figure.getBoundingClientRect();
  const covers = position === 'sticky' && left <= article.getBoundingClientRect().left;
  article.parentElement?.style.setProperty('--covered', `${covers ? height : 0}px`);
  if (pressed?.isConnected) pressed.scrollIntoView({ block: 'nearest' });
}).observe(figure);
