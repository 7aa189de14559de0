// A group of checkboxes, as Share has for keys and for panels.
import { make } from '../../ui/dom.js';

/** @type {(legend: string, options: [value: string, label: string][], checked: string[]) => HTMLFieldSetElement} */
export function checkboxes(legend, options, checked) {
  const boxes = options.map(([value, label]) =>
    make('label', {}, make('input', { type: 'checkbox', value, checked: checked.includes(value) }), label),
  );
  return make('fieldset', {}, make('legend', {}, legend), ...boxes);
}

export const checkedIn = (/** @type {HTMLElement} */ group) =>
  [...group.querySelectorAll('input')].filter((box) => box.checked).map((box) => box.value);
