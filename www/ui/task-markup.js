// From a `<lab-task>` to the task that it stands for. The element opens it in a figure, and grade.html checks it.
import { message } from '../base/message.js';

const wordsIn = (/** @type {Element} */ element) => element.textContent.trim().replace(/\s+/g, ' ');

export const promptIn = (/** @type {Element} */ element) =>
  [...element.querySelectorAll(':scope > p')].map(wordsIn).join('\n');

/** @param {Element} element Gives a value for the `task` attribute. */
export function taskIn(element) {
  const attribute = (/** @type {string} */ name) => element.getAttribute(name) ?? undefined;
  /** @param {string} name */
  const json = (name) => {
    const written = attribute(name);
    try {
      return written === undefined ? undefined : JSON.parse(written);
    } catch (cause) {
      const why = message('task.notJson', { reason: Object(cause).message });
      throw message('task.within', { key: name, why });
    }
  };
  return JSON.stringify({
    version: 1,
    id: element.id,
    series: attribute('series'),
    prompt: promptIn(element),
    hints: [...element.querySelectorAll(':scope > ol > li')].map(wordsIn),
    experiment: attribute('experiment'),
    start: json('state') ?? {},
    goal: json('goal'),
    editable: attribute('editable')?.split(/\s+/).filter(Boolean),
    atMost: json('at-most'),
  });
}
