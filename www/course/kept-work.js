// Keeps each lesson as the reader left it, in this tab's `sessionStorage`.
import { ignore } from '../base/message.js';
import { tryStorage } from '../base/storage.js';
import { isFreshVisit, one } from './page.js';

/** @import { PipelineLab, Snapshot } from '../element/api.js' */

const figure = /** @type {PipelineLab} */ (one('pipeline-lab'));

/** Where the lesson on show is kept. */
let storageKey = '';
/** @type {Snapshot | undefined} What was stored there, until the figure has taken it. Saving would overwrite it. */
let unrestored;
/** @type {Snapshot | undefined} It is on its way to the figure. Sending it again would undo what was pressed meanwhile. */
let restoring;

function save() {
  const snapshot = storageKey && !unrestored && tryStorage(() => figure.save());
  // A task stores its own answer, which another tab may have made newer than this.
  if (snapshot && !snapshot.task) tryStorage(() => sessionStorage.setItem(storageKey, JSON.stringify(snapshot)));
}

/** It runs again when the figure has recovered from a failure. */
async function restore() {
  await customElements.whenDefined('pipeline-lab');
  const snapshot = unrestored;
  if (!snapshot || snapshot === restoring) return;
  restoring = snapshot;
  await figure.restore?.(snapshot).catch(ignore);
  if (snapshot === restoring) restoring = undefined;
  if (snapshot === unrestored && tryStorage(() => figure.save())) unrestored = undefined;
}

/** @param {string} lesson */
export function openInFigure(lesson) {
  save();
  // Any other fragment names a place in the text.
  const link = location.hash.includes('=') ? location.hash : '';
  const key = `pipeline-lab:lesson:${JSON.stringify([location.pathname.replace(/index\.html$/, ''), lesson, link])}`;
  // Someone who follows a link must see what its author saw, whatever they did with it before.
  const followedLink = !storageKey && link && isFreshVisit;
  if (key !== storageKey && !followedLink) unrestored = tryStorage(() => JSON.parse(`${sessionStorage.getItem(key)}`));
  storageKey = key;
  figure.setAttribute('lesson', lesson);
  figure.setAttribute('link', link);
  restore();
}

figure.addEventListener('contents', restore);
addEventListener('pagehide', save);
// A phone may discard a hidden tab without any further event.
document.addEventListener('visibilitychange', save);
