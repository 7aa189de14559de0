// Labels on the picture and the table of facts under it. They are page text, so they stay sharp and can be translated.
import { make } from '../ui/dom.js';

/** @import { Text } from '../text.js' */
/** @import { Facts, Label } from '../types.js' */

/**
 * @param {Text} text
 * @param {Label[]} labels
 */
export function labelsLayer(text, labels) {
  const items = labels.map(({ at: [x, y], number, clockwise, key }) => {
    const arrow = clockwise !== null && make('b', { role: 'img', ariaLabel: clockwise ? 'cw' : 'ccw' }, clockwise ? '↻' : '↺');
    const item = make('li', { className: arrow ? 'triangle' : key ? 'caption' : 'vertex' }, arrow, key ? text.of(key) : `${number}`);
    Object.assign(item.style, { left: `${100 * x}%`, top: `${100 * y}%` });
    return item;
  });
  return make('ul', { className: 'labels' }, ...items);
}

/** A table may be too wide for a phone, and must then scroll by keyboard too. */
export const scrollable = (/** @type {string[]} */ heads) => ({ tabIndex: 0, role: 'group', ariaLabel: heads.join(', ') });

/**
 * @param {Text} text
 * @param {Facts} facts
 */
export function factsTable(text, { columns, rows, notes }) {
  const head = make('tr', {}, make('td'), ...columns.map((name) => make('th', { scope: 'col' }, name)));
  const body = rows.map(({ name, cells, current }) =>
    make(
      'tr',
      { ariaCurrent: `${current}` },
      make('th', { scope: 'row' }, name),
      ...columns.map((_, column) => make('td', {}, typeof cells[column] === 'number' ? text.number(cells[column]) : '–')),
    ),
  );
  const table = rows.length > 0 && make('table', {}, make('thead', {}, head), make('tbody', {}, ...body));
  return make('div', { className: 'facts', ...(table && scrollable(columns)) }, table, ...notes.map((note) => make('p', {}, note)));
}
