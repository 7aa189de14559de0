// Keeps each lesson as the reader left it, in this tab's `sessionStorage`.
import { ignore } from '../base/message.js';
import { tryStorage } from '../base/storage.js';
import { one } from './page.js';

/** @import { PipelineLab, Snapshot } from '../element/api.js' */

const figure = /** @type {PipelineLab} */ (one('pipeline-lab'));
const isFreshVisit = Object(performance.getEntriesByType('navigation')[0]).type === 'navigate';

/** Where the lesson on show is kept. */
let storageKey = '';
/** @type {Snapshot | undefined} What was stored there, until the figure has taken it. Saving would overwrite it. */
let unrestored;

function save() {
  if (storageKey && !unrestored) tryStorage(() => sessionStorage.setItem(storageKey, JSON.stringify(figure.save())));
}

/** It runs again when the figure has recovered from a failure. */
async function restore() {
  await customElements.whenDefined('pipeline-lab');
  const snapshot = unrestored;
  if (snapshot) await figure.restore?.(snapshot).catch(ignore);
  if (snapshot === unrestored && tryStorage(() => figure.save())) unrestored = undefined;
}

/** @param {string} lesson */
export function openInFigure(lesson) {
  save();
  const key = `pipeline-lab:lesson:${JSON.stringify([location.pathname.replace(/index\.html$/, ''), lesson, location.hash])}`;
  // Someone who follows a link must see what its author saw, whatever they did with it before.
  const followedLink = !storageKey && location.hash && isFreshVisit;
  if (key !== storageKey && !followedLink) unrestored = tryStorage(() => JSON.parse(`${sessionStorage.getItem(key)}`));
  storageKey = key;
  figure.setAttribute('lesson', lesson);
  figure.setAttribute('link', location.hash);
  restore();
}

figure.addEventListener('contents', restore);
addEventListener('pagehide', save);
// A phone may discard a hidden tab without any further event.
document.addEventListener('visibilitychange', save);
