// How `<lab-set>`, `<lab-code>` and `<lab-value>` find the figure that they are for, and hear of its changes.

/** @import { Session } from '../runtime/session.js' */

/** @typedef {{ session: Session, showPane: (name?: string) => void }} Inside */

/** @type {WeakMap<Element, Inside>} Of each `<pipeline-lab>` that has been in a page. */
export const insides = new WeakMap();

/** @type {Set<(figure?: Element, isPlayback?: boolean) => void>} */
export const listeners = new Set();

/** @param {Element} [figure] It has changed. Without one, some figure has come, gone or been renamed. */
export function announce(figure, isPlayback = false) {
  for (const listener of listeners) listener(figure, isPlayback);
}

/** @param {Element} part Gives the figure that its `for` names, or else the nearest. */
export function figureFor(part) {
  const id = part.getAttribute('for');
  if (id === null) return part.closest('pipeline-lab') ?? nearestFigure(part);
  return /** @type {ParentNode} */ (part.getRootNode()).querySelector(`pipeline-lab[id="${CSS.escape(id)}"]`);
}

/** @param {Element} part */
export const insideFor = (part) => insides.get(figureFor(part) ?? part);

/**
 * Looks outward among its siblings, first before and then after, and then does the same from its parent.
 * @param {Element | null} element
 * @returns {Element | null}
 */
function nearestFigure(element) {
  if (!element) return null;
  /** @type {(sibling: Element | null) => Element[]} */
  const within = (it) => (it?.matches('pipeline-lab') ? [it] : [...(it?.querySelectorAll('pipeline-lab') ?? [])]);
  let [before, after] = [element.previousElementSibling, element.nextElementSibling];
  while (before || after) {
    const found = within(before).at(-1) ?? within(after).at(0);
    if (found) return found;
    [before, after] = [before?.previousElementSibling ?? null, after?.nextElementSibling ?? null];
  }
  return nearestFigure(element.parentElement);
}
