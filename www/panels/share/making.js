// Between "Make this a task" and finishing it, the teacher breaks the figure. This keeps the right picture's settings.
import { button, make } from '../../ui/dom.js';

/** @import { Handle, Settings } from '../../base/types.js' */
/** @import { Stage } from '../../ui/stage.js' */

/** @typedef {{ right: Settings, typed: Record<string, string>, lesson?: string, bar: HTMLElement }} Making */

/** @type {WeakMap<Handle, Making>} `typed` is what the form's boxes held, so that closing it loses nothing. */
const inTheMaking = new WeakMap();

/** @type {(figure: Handle, stage: Stage, right: Settings, finish: () => void) => void} */
export function startMaking(figure, stage, right, finish) {
  const { text } = figure;
  const next = Object.assign(button(text.of('making.finish'), finish), { className: 'main' });
  const cancel = button(text.of('making.cancel'), () => (stage.focus(), stopMaking(figure)));
  const bar = make('div', { className: 'making bar' }, make('p', {}, text.of('making.breakIt')), next, cancel);
  stage.root.after(bar);
  inTheMaking.set(figure, { right, typed: {}, lesson: figure.lesson?.id, bar });
  next.focus({ preventScroll: true });
}

/** @param {Handle} figure */
function stopMaking(figure) {
  inTheMaking.get(figure)?.bar.remove();
  inTheMaking.delete(figure);
}

/** @param {Handle} figure Gives the task in the making. Another lesson, or a task that opens, ends the making. */
export function followMaking(figure) {
  if (inTheMaking.get(figure)?.lesson !== figure.lesson?.id || figure.status.task) stopMaking(figure);
  return inTheMaking.get(figure);
}
