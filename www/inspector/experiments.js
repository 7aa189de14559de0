// "Try this": each button sets a state, and says what to look for.
import { button, make } from '../ui/dom.js';

/** @import { Text } from '../text.js' */
/** @import { Figure } from '../types.js' */
/** @import { Actions } from '../ui/view.js' */

export class Experiments {
  parts;
  #buttons;
  #look = make('p', { role: 'status' });

  /**
   * @param {Figure} figure
   * @param {string} lesson
   * @param {Text} text
   * @param {Actions} actions
   */
  constructor(figure, lesson, text, actions) {
    this.lesson = lesson;
    this.text = text;
    this.isWorded = text.has(`lesson.${lesson}.text`);
    this.#buttons = figure.experiments().map((id, index) =>
      button(text.of(`experiment.${lesson}.${id}`), () => {
        actions.change((current) => current.startExperiment(index));
        this.mark(index);
        this.#look.textContent = text.of(`experiment.${lesson}.${id}.look`);
      }),
    );
    const list = make('div', {}, make('h3', {}, text.of('experiments')), ...this.#buttons);
    this.parts = [list, this.#look];
    this.mark();
  }

  /** @param {number} [index] */
  mark(index) {
    this.#buttons.forEach((each, i) => (each.ariaPressed = `${i === index}`));
    this.#look.textContent = '';
  }
}
