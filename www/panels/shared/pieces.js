// Pieces that the panels are made of.
import { button, make } from '../../ui/dom.js';

/** @import { Text } from '../../base/text.js' */
/** @import { Facts, Message } from '../../base/types.js' */

/** @type {(title: string, ...children: (Node | false)[]) => HTMLElement} */
export const section = (title, ...children) => make('section', {}, make('h3', {}, title), ...children);

/** @type {(...children: (Node | string)[]) => HTMLElement} */
export const hint = (...children) => make('p', { className: 'hint' }, ...children);

/** @type {(ariaLabel: string) => HTMLElement} */
export const listing = (ariaLabel) => make('pre', { tabIndex: 0, role: 'group', ariaLabel });

/** @type {(text: Text, numbers: number[], decimals: number) => string} Semicolons part them where decimals have commas. */
export function listOfNumbers(text, numbers, decimals) {
  const written = numbers.map((it) => text.number(it, { maximumFractionDigits: decimals, signDisplay: 'negative' }));
  return written.join(text.number(0.5).includes(',') ? '; ' : ', ').replaceAll('-', '−');
}

/**
 * It may be too wide for a phone, and then scrolls, by keyboard too.
 * @param {string[]} heads
 * @param {string[][]} rows The first cell of each is its heading.
 */
export function table(heads, rows) {
  const head = make('tr', {}, ...heads.map((name) => (name ? make('th', { scope: 'col' }, name) : make('td'))));
  const body = rows.map(([name, ...cells]) =>
    make('tr', {}, make('th', { scope: 'row' }, name), ...cells.map((cell) => make('td', {}, cell))),
  );
  const properties = { className: 'facts', tabIndex: 0, role: 'group', ariaLabel: heads.filter(Boolean).join(', ') };
  return make('div', properties, make('table', {}, make('thead', {}, head), make('tbody', {}, ...body)));
}

/** @type {(text: Text, facts: Facts<Message>) => HTMLElement} */
export function factsTable(text, facts) {
  const { columns, rows, notes } = text.facts(facts);
  const cell = (/** @type {number | null} */ value) => (typeof value === 'number' ? text.number(value) : '–');
  const cells = rows.map(({ name, cells }) => [name, ...columns.map((_, column) => cell(cells[column]))]);
  const root = rows.length ? table(['', ...columns], cells) : make('div', { className: 'facts' });
  root.querySelectorAll('tbody tr').forEach((row, index) => (row.ariaCurrent = `${rows[index].current}`));
  root.append(...notes.map((note) => make('p', {}, note)));
  return root;
}

/** @type {(canvas: HTMLCanvasElement, picture: ImageData) => HTMLCanvasElement} */
export function paint(canvas, picture) {
  [canvas.width, canvas.height] = [picture.width, picture.height];
  canvas.getContext('2d')?.putImageData(picture, 0, 0);
  return canvas;
}

/** @type {(beside: Element, text: Text, title: string, properties: Record<string, unknown>, ...body: (Node | false)[]) => HTMLDialogElement} */
export function openDialog(beside, text, title, properties, ...body) {
  const bar = make(
    'div',
    { className: 'bar' },
    make('h2', {}, title),
    button(text.of('dismiss'), () => dialog.close()),
  );
  const dialog = make('dialog', { ariaLabel: title, onclose: () => dialog.remove(), ...properties }, bar, ...body);
  beside.after(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {Text} text
 * @param {() => string} read
 * @param {() => void} select A plain HTTP page or a sandbox has no clipboard, so the reader gets the text selected.
 */
export function copyButton(text, read, select) {
  const copy = button(text.of('inspector.copy'), async () => {
    const copied = await navigator.clipboard?.writeText(read()).then(
      () => true,
      () => false,
    );
    if (!copied) select();
    copy.textContent = text.of(copied ? 'inspector.copied' : 'inspector.selected');
    setTimeout(() => (copy.textContent = text.of('inspector.copy')), 2000);
  });
  copy.ariaLive = 'polite';
  return copy;
}

/** @type {(name: string, type: string, content: string | Blob) => void} */
export function saveFile(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  make('a', { href, download: name }).click();
  // Safari reads the blob only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
