// One control for each type of setting.
import { make } from './dom.js';

/** @import { Text } from '../base/text.js' */
/** @import { Control, Handle, Value } from '../base/types.js' */

/** @typedef {Control & { label: string, text: Text, set: (value: Value) => void, figure: Handle }} Field */
/** @typedef {{ root: HTMLElement, show: (value: any) => void }} Widget */

const DEGREES = 180 / Math.PI;
const MAX_DECIMALS = 8;

/** @param {Field} field */
export function widgetFor(field) {
  const { type } = field.schema;
  if (type === 'vector' && field.schema.nullable) return freeze(field);
  if (type === 'vector' && field.offer.widget === 'slider') return sliders(field);
  if (type === 'vector') return field.offer.widget === 'angles' ? angles(field) : coordinates(field);
  if (type === 'boolean' && field.schema.nullable)
    return menu({ ...field, schema: { ...field.schema, values: [false, true] } });
  if (field.offer.widget === 'typed') return numberBox(field);
  if (field.offer.widget === 'bits') return bits(field);
  return (type === 'boolean' ? toggle : type === 'choice' ? menu : type === 'color' ? swatch : slider)(field);
}

/** @type {(label: string, ...children: Node[]) => HTMLElement} */
const row = (label, ...children) => make('label', { className: 'row' }, make('span', {}, label), ...children);

/** @type {(field: Field) => string} What a field that is left out shows: its default, if it has one. */
const omitted = ({ text, absent }) => text.of(absent === null ? 'omitted' : 'omitted.as', { value: `${absent}` });

/** @type {(field: Field) => Widget} */
function toggle({ key, label, set }) {
  const input = make('input', { type: 'checkbox', role: 'switch', name: key, oninput: () => set(input.checked) });
  return { root: row(label, input), show: (value) => (input.checked = value) };
}

/** @type {(field: Field) => Widget} */
function freeze(field) {
  const { root, show } = toggle({ ...field, set: (on) => field.figure.act({ freezeCulling: Boolean(on) }) });
  return { root, show: (value) => show(value !== null) };
}

/** @type {(field: Field) => Widget} */
function menu(field) {
  const { key, label, schema, text, set } = field;
  const values = [...(schema.values ?? [])];
  if (values.every((value) => typeof value === 'number')) values.sort((a, b) => a - b);
  if (schema.nullable) values.unshift(null);
  const name = (/** @type {Value} */ value) =>
    text.find(field.offer.widget === 'lessons' ? `lesson.${value}.title` : `value.${field.textKey}.${value}`) ??
    (value === null ? omitted(field) : `${value}`);
  const options = values.map((value) => new Option(name(value), `${value}`));
  const select = make('select', { name: key, oninput: () => set(values[select.selectedIndex]) }, ...options);
  return { root: row(label, select), show: (value) => (select.selectedIndex = values.indexOf(value)) };
}

/**
 * @param {string} label
 * @param {Partial<Pick<HTMLInputElement, 'name' | 'min' | 'max' | 'step'>>} properties
 * @param {(position: number) => void} onInput
 */
function range(label, properties, onInput) {
  const input = make('input', {
    type: 'range',
    ariaLabel: label,
    ...properties,
    oninput: () => onInput(input.valueAsNumber),
  });
  const reading = make('span', { className: 'reading', ariaHidden: 'true' });
  return {
    root: row(label, reading, input),
    /** @type {(position: number, text: string) => void} */
    show(position, text) {
      input.valueAsNumber = position;
      input.ariaValueText = reading.textContent = text;
    },
  };
}

/** @type {(step: number) => number} As many as tell one step from the next: 2 for 0.25. */
const decimalsOf = (step) => step.toFixed(MAX_DECIMALS).replace(/0+$/, '').split('.')[1]?.length ?? 0;

/** @type {(field: Field) => Widget} */
function slider(field) {
  const {
    key,
    label,
    schema: { type, min = 0, max = 1, step: givenStep, nullable },
    offer,
    text,
    set,
  } = field;
  const doubles = offer.widget === 'doubling';
  // Among doubling steps, 0 stands one before 1.
  const toPosition = doubles ? (/** @type {number} */ value) => Math.log2(value || 0.5) : Number;
  const [low, high] = [toPosition(min), toPosition(offer.max ?? max)];
  const step = givenStep ?? (type === 'integer' ? 1 : 10 ** Math.round(Math.log10((high - low || 1) / 200)));
  const properties = { name: key, min: `${low}`, max: `${high}`, step: `${step}` };
  const isLogarithmic = doubles && type === 'number';
  const doubled = (/** @type {number} */ value) => (isLogarithmic ? Number(value.toPrecision(2)) : Math.floor(value));
  const { root, show } = range(label, properties, (position) => set(doubles ? doubled(2 ** position) : position));
  const digits = Math.max(decimalsOf(step), givenStep ? decimalsOf(min) : 0);
  const format = isLogarithmic
    ? { maximumSignificantDigits: 2 }
    : { minimumFractionDigits: digits, maximumFractionDigits: digits, useGrouping: false };
  const omit = make(
    'button',
    { type: 'button', className: 'omit', ariaLabel: text.of('omit', { label }), onclick: () => set(null) },
    '×',
  );
  if (nullable) root.append(omit);
  return {
    root,
    show(value) {
      show(toPosition(value ?? field.absent), value === null ? omitted(field) : text.number(value, format));
      omit.disabled = value === null;
    },
  };
}

/** @type {(field: Field) => Widget} */
function angles({ key, label, text, set }) {
  let [around, height] = [0, 0];
  const emit = () => {
    const flat = Math.cos(height / DEGREES);
    set([flat * Math.sin(around / DEGREES), Math.sin(height / DEGREES), flat * Math.cos(around / DEGREES)]);
  };
  const compass = range(text.of('angle.around', { label }), { name: key, min: '-180', max: '180' }, (degrees) => {
    around = degrees;
    emit();
  });
  const elevation = range(text.of('angle.height', { label }), { name: key, min: '1', max: '89' }, (degrees) => {
    height = degrees;
    emit();
  });
  return {
    root: make('div', {}, compass.root, elevation.root),
    show([x, y, z]) {
      [around, height] = [Math.atan2(x, z) * DEGREES, Math.atan2(y, Math.hypot(x, z)) * DEGREES];
      compass.show(around, `${Math.round(around)}°`);
      elevation.show(height, `${Math.round(height)}°`);
    },
  };
}

/** @type {(field: Field) => string[]} Of a vector's components, as WGSL has them where it can. */
function axesOf({ schema }) {
  const { length } = /** @type {number[]} */ (schema.default);
  return Array.from({ length }, (_, index) => (length <= 4 ? 'xyzw'[index] : `${index}`));
}

/** @type {(field: Field) => Widget} */
function sliders(field) {
  /** @type {number[]} */
  let exact = [];
  const parts = axesOf(field).map((axis, index) =>
    slider({ ...field, label: `${field.label} ${axis}`, set: (value) => field.set(exact.with(index, Number(value))) }),
  );
  return {
    root: make('div', { className: 'sliders' }, ...parts.map(({ root }) => root)),
    show(value) {
      exact = value;
      parts.forEach((part, index) => part.show(value[index]));
    },
  };
}

/** @type {(field: Field) => Widget} */
function coordinates(field) {
  const { key, label, schema, set } = field;
  /** @type {number[]} */
  let exact = [];
  const inputs = axesOf(field).map((axis, index) => {
    const input = make('input', {
      type: 'number',
      step: schema.step ?? 'any',
      name: key,
      ariaLabel: `${label} ${axis}`,
    });
    input.onchange = () => (input.value === '' ? show(exact) : set(exact.with(index, input.valueAsNumber)));
    return input;
  });
  /** @param {number[]} value */
  function show(value) {
    exact = value;
    inputs.forEach((input, index) => (input.valueAsNumber = Number(value[index].toPrecision(4))));
  }
  return {
    root: make('div', { className: 'row' }, make('span', {}, label), make('div', { className: 'vector' }, ...inputs)),
    show,
  };
}

/** @type {(field: Field) => Widget} */
function swatch({ key, label, set }) {
  const picker = make('input', {
    type: 'color',
    name: key,
    value: '#20242b',
    ariaLabel: label,
    oninput: () => set(picker.value),
  });
  const used = make('input', {
    type: 'checkbox',
    role: 'switch',
    oninput: () => set(used.checked ? picker.value : null),
  });
  const root = row(label, used, picker);
  return {
    root,
    show(value) {
      used.checked = value !== null;
      picker.hidden = value === null;
      picker.value = value ?? picker.value;
    },
  };
}

/** @type {(field: Field) => Widget} */
function numberBox(field) {
  const { key, label, schema, set } = field;
  const input = make('input', { type: 'number', name: key, min: schema.min, max: schema.max });
  input.step = `${schema.step ?? (schema.type === 'number' ? 'any' : 1)}`;
  // Steps count from `min`, and the least of all floats is no place to count from.
  if (schema.type === 'number' && !Number.isSafeInteger(Math.trunc(schema.min ?? 0))) input.min = '';
  input.placeholder = schema.nullable ? omitted(field) : '';
  // Text that is not a number goes on as NaN, to be refused with the reason.
  input.onchange = () => set(input.value === '' && !input.validity.badInput ? null : input.valueAsNumber);
  return { root: row(label, input), show: (value) => (input.value = value ?? '') };
}

/** @type {(field: Field) => Widget} */
function bits({ key, label, absent, set }) {
  const oninput = () => set(boxes.reduce((mask, box) => mask * 2 + Number(box.checked), 0));
  const boxes = [3, 2, 1, 0].map((bit) =>
    make('input', { type: 'checkbox', name: key, ariaLabel: `${label} ${bit}`, oninput }),
  );
  const root = make('div', { className: 'row' }, make('span', {}, label), ...boxes);
  return {
    root,
    show: (value) => boxes.forEach((box, index) => (box.checked = Boolean((value ?? absent) & (8 >> index)))),
  };
}
