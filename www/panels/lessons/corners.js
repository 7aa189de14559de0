// What lies over the picture of `triangle`: a handle on each vertex, and the pipeline's stages in order.
import { ignore } from '../../base/message.js';
import { button, make } from '../../ui/dom.js';
import { ARROWS } from '../../ui/orbit.js';
import { listOfNumbers } from '../shared/pieces.js';

/** @import { Context, MakePanel } from '../index.js' */

/** A quarter of a pixel of the small picture, or with Shift a whole one. */
const KEY_STEP = 1 / 32;

/** @type {(lesson: Context['lesson'], key: string) => import('../../base/types.js').Schema | undefined} */
const schemaOf = (lesson, key) => lesson.controls.find((control) => control.key === key)?.schema;

/**
 * @param {Context} context
 * @param {HTMLElement} grid It runs from -1 to 1, as positions do.
 * @param {string} name
 */
function handle(context, grid, name) {
  const { figure, lesson, text } = context;
  const keys = ['x', 'y'].map((axis) => `${name.toLowerCase()}.${axis}`);
  const position = () => keys.map((key) => Number(figure.get()[key]));
  /** @param {number[]} wanted */
  function moveTo(wanted) {
    const changes = keys.map((key, axis) => {
      const { min = -1, max = 1 } = schemaOf(lesson, key) ?? {};
      return [key, Math.min(Math.max(wanted[axis], min), max)];
    });
    figure.set(Object.fromEntries(changes)).catch(ignore);
  }
  /** @param {PointerEvent} event */
  function pointedAt({ clientX, clientY }) {
    const { left, top, width, height } = grid.getBoundingClientRect();
    return [(2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height];
  }

  const root = make('button', { type: 'button', name: `handle.${name}` }, name);
  /** From the pointer to the vertex, so that the vertex does not jump when it is picked up. */
  let grip = [0, 0];
  root.onpointerdown = (event) => {
    grip = position().map((coordinate, axis) => coordinate - pointedAt(event)[axis]);
    root.setPointerCapture(event.pointerId);
  };
  root.onpointermove = (event) => {
    if (!root.hasPointerCapture(event.pointerId)) return;
    moveTo(pointedAt(event).map((coordinate, axis) => Math.round((coordinate + grip[axis]) * 100) / 100));
  };
  root.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    const [[x, y], step] = [position(), KEY_STEP * (event.shiftKey ? 4 : 1)];
    moveTo([x + arrow[0] * step, y - arrow[1] * step]);
  };

  function update() {
    const [x, y] = position();
    const place = `(${listOfNumbers(text, [x, y], 2)})`;
    Object.assign(root.style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
    root.ariaLabel = text.of('corners.handle', { name, place });
    root.dataset.place = place;
  }
  return { root, update };
}

/** @type {MakePanel} */
export function cornersPanel(context) {
  const { figure, lesson, text } = context;
  const limits = [-1, 1].map((it) => make('span', { ariaHidden: 'true' }, `(${listOfNumbers(text, [it, it], 0)})`));
  const grid = make('div', { className: 'grid' }, ...limits);
  const handles = ['A', 'B', 'C'].map((name) => handle(context, grid, name));
  grid.append(...handles.map(({ root }) => root));

  const stages = schemaOf(lesson, 'stage')?.values ?? [];
  const buttons = stages.map((stage) =>
    button(text.of(`value.stage.${stage}`), () => figure.set({ stage }).catch(ignore)),
  );
  const list = make('div', { className: 'stops', role: 'group', ariaLabel: text.of('label.stage') }, ...buttons);
  const root = make('div', { className: 'corners' }, list, grid);

  function update() {
    const { stage } = figure.get();
    root.dataset.stage = `${stage}`;
    buttons.forEach((each, index) => (each.ariaPressed = `${stages[index] === stage}`));
    for (const each of handles) each.update();
  }
  return { parts: [root], update };
}
