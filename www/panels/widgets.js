// Controls that only the course's lessons have.
import { make } from '../ui/dom.js';
import { omitted, row } from '../ui/widgets.js';

/** @import { Field, Widget } from '../ui/widgets.js' */

/** @type {(field: Field) => Widget} */
function typed(field) {
  const { key, label, schema: { min, max, nullable }, set } = field;
  const input = make('input', { type: 'number', name: key, min, max, placeholder: nullable ? omitted(field) : '' });
  // Text that is not a number goes on as NaN, to be refused with the reason.
  input.onchange = () => set(input.value === '' && !input.validity.badInput ? null : input.valueAsNumber);
  return { root: row(label, input), show: (value) => (input.value = value ?? '') };
}

/** @type {(field: Field) => Widget} */
function bits({ key, label, absent, set }) {
  const oninput = () => set(boxes.reduce((mask, box) => mask * 2 + Number(box.checked), 0));
  const boxes = [3, 2, 1, 0].map((bit) => make('input', { type: 'checkbox', name: key, ariaLabel: `${label} ${bit}`, oninput }));
  const root = make('div', { className: 'row' }, make('span', {}, label), ...boxes);
  return { root, show: (value) => boxes.forEach((box, index) => (box.checked = Boolean((value ?? absent) & (8 >> index)))) };
}

export const WIDGETS = { typed, bits };
