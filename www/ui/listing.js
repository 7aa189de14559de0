// Code, with the lines that last changed marked.
import { make } from './dom.js';

/**
 * @param {string[]} before
 * @param {string[]} after
 * @returns {Set<number>} Lines of `after` that are new. Where lines only went, the one that follows them.
 */
function changedLines(before, after) {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (tail < shortest - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;

  const unmatched = before.slice(head, before.length - tail);
  const changed = new Set();
  for (let line = head; line < after.length - tail; line++) {
    const match = unmatched.indexOf(after[line]);
    if (match < 0) changed.add(line);
    else unmatched.splice(match, 1);
  }
  return changed.size || !unmatched.length ? changed : new Set([head]);
}

/** Comments, strings and the names of the six blocks. */
const TOKENS =
  /(\/\/.*|'[^']*'|"[^"]*"|(?<=^ {2}|^ {4})(?:layout|vertex|primitive|depthStencil|depth_stencil|multisample|fragment)(?=:))/;

/** @param {string} line */
function coloured(line) {
  const kind = (/** @type {string} */ token) =>
    token.startsWith('//') ? 'comment' : /^['"]/.test(token) ? 'string' : 'block';
  return line.split(TOKENS).map((part, index) => (index % 2 ? make('span', { className: kind(part) }, part) : part));
}

/**
 * @param {HTMLElement} box
 * @param {string} code
 * @param {string} [earlier]
 */
export function showListing(box, code, earlier = code) {
  const lines = code.split('\n');
  const changed = changedLines(earlier.split('\n'), lines);
  const heads = new Set([...changed].flatMap((line) => enclosingLines(lines, line)));
  const rows = lines.map((line, index) => {
    const className = changed.has(index) || heads.has(index) ? '' : 'aside';
    return make(changed.has(index) ? 'mark' : 'span', { className }, ...coloured(line), '\n');
  });
  box.replaceChildren(...rows);
  revealChanges(box);
}

/** @type {(lines: string[], line: number) => number[]} Those that open the blocks which it is in, but the outermost. */
function enclosingLines(lines, line) {
  const indent = (/** @type {number} */ index) => lines[index]?.search(/\S/) ?? 0;
  const head = lines.findLastIndex((_, index) => index < line && indent(index) >= 0 && indent(index) < indent(line));
  return head < 0 || indent(head) === 0 ? [] : [head, ...enclosingLines(lines, head)];
}

/** @param {HTMLElement} box Only it scrolls. `scrollIntoView` would move the page too. */
export function revealChanges(box) {
  const rows = /** @type {HTMLElement[]} */ ([...box.querySelectorAll(':scope > :not(.aside)')]);
  const [first, last, mark] = [rows[0], rows[rows.length - 1], box.querySelector('mark')];
  box.classList.remove('is-folded');
  if (!mark) return;
  const spare = () => box.clientHeight - (last.offsetTop + last.offsetHeight - first.offsetTop);
  box.classList.toggle('is-folded', spare() < 0);
  const lowest = mark.offsetTop + mark.offsetHeight - box.clientHeight;
  box.scrollTop = spare() >= 0 ? first.offsetTop - spare() / 2 : Math.max(lowest, mark.offsetTop - mark.offsetHeight);
}

/** @type {(modules: [name: string, source: string][]) => string} */
export const joinModules = (modules) => modules.map(([name, source]) => `// Module: ${name}\n${source}`).join('\n');
