// What a draw binds to each of the shader's variables, and the bytes of a uniform struct.
import { latestOnly } from '../../base/latest-only.js';
import { ignore } from '../../base/message.js';
import { make } from '../../ui/dom.js';

/** @import { Text } from '../../base/text.js' */
/** @import { Message } from '../../base/types.js' */
/** @import { MakePanel } from '../index.js' */

// src/lessons/bindings/wiring.rs has the twins of these.
/** @typedef {{ resource: Message, variable: string }} Slot */
/** @typedef {{ value: number, written: string | null, member: string | null }} Float */

/** @type {MakePanel} */
export function wiringPanel({ figure, text }) {
  const root = make('div', { className: 'wiring' });
  const update = latestOnly(async () => {
    /** @type {{ groups: Slot[][], floats: Float[] } | undefined} */
    const wiring = await figure.ask('wiring').catch(ignore);
    if (wiring) root.replaceChildren(slotsTable(text, wiring.groups), bytesTable(text, wiring.floats));
  });
  return { parts: [root], update };
}

/** @type {(text: Text, groups: Slot[][]) => HTMLElement} */
function slotsTable(text, groups) {
  const bodies = groups.map((slots, group) => {
    const rows = slots.map(({ resource, variable }, binding) =>
      make(
        'tr',
        {},
        make('th', { scope: 'row' }, text.tell(resource)),
        make('td', {}, make('code', {}, `→ @group(${group}) @binding(${binding}) `, make('b', {}, variable))),
      ),
    );
    return make('tbody', {}, ...rows);
  });
  return make('table', { className: 'slots', ariaLabel: text.of('wiring.slots') }, ...bodies);
}

/** @type {(text: Text, floats: Float[]) => HTMLElement} */
function bytesTable(text, floats) {
  const offsets = floats.map((_, index) => make('th', { scope: 'col' }, `${4 * index}`));
  const values = floats.map(({ value, written, member }) =>
    make(
      'td',
      { className: written && !member ? 'lost' : '' },
      make('small', {}, written ?? '·'),
      text.number(value, { maximumFractionDigits: 2 }),
    ),
  );
  /** @type {HTMLTableCellElement[]} */
  const members = [];
  for (const [index, { member }] of floats.entries()) {
    if (member === floats[index - 1]?.member) members[members.length - 1].colSpan++;
    else members.push(make('td', { className: member ? 'member' : 'padding' }, member ?? text.of('wiring.padding')));
  }
  /** @type {(name: string, cells: HTMLElement[]) => HTMLElement} */
  const row = (name, cells) => make('tr', {}, make('th', { scope: 'row' }, text.of(name)), ...cells);
  return make(
    'table',
    { className: 'struct', ariaLabel: text.of('wiring.bytes') },
    make('tbody', {}, row('wiring.offset', offsets), row('wiring.written', values), row('wiring.read', members)),
  );
}
