// A term's meaning opens beside the word, so that the reader keeps their place.
import { loadText, one } from './page.js';

/** In CSS pixels. */
const GAP = 8;

const glossary = one('#glossary');

/**
 * @param {string} term One that it does not have opens the whole glossary.
 * @param {Element} [link]
 */
export async function showGlossary(term, link) {
  const entries = await loadText('glossary');
  const entry = entries.getElementById(term);
  if (entry) entry.parentElement?.replaceChildren(entry);
  // A step of the article may have the same one.
  for (const each of entries.querySelectorAll('[id]')) each.removeAttribute('id');
  one('#glossary .entries').replaceChildren(entries);
  glossary.classList.toggle('one-term', Boolean(entry));
  glossary.style.inset = '';
  if (!glossary.matches(':popover-open')) glossary.showPopover();
  if (entry && link) placeBeside(link.getBoundingClientRect());
  glossary.focus({ preventScroll: true });
}

/** @param {DOMRect} word */
function placeBeside(word) {
  const { width, height } = glossary.getBoundingClientRect();
  const top = word.bottom + GAP + height < innerHeight ? word.bottom + GAP : word.top - GAP - height;
  const left = Math.min(word.left, document.documentElement.clientWidth - width - GAP);
  // A projector's page is zoomed, and that would scale these lengths too.
  const zoom = width / glossary.offsetWidth;
  glossary.style.inset = `${Math.max(top, 0) / zoom}px auto auto ${Math.max(left, 0) / zoom}px`;
}
