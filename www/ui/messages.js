// Errors, notices and problems. They lie over the picture, so they show whichever controls are on.
import { button, make } from './dom.js';

/** @import { Text } from '../text.js' */
/** @import { BrokenRule, Message } from '../types.js' */

const SPECIFICATION = 'https://www.w3.org/TR/webgpu/';

export class Messages {
  #errors = make('div', { role: 'alert' });
  #problems = make('div', { role: 'status' });
  #notices = make('div', { role: 'status' });
  root = make('div', { className: 'messages' }, this.#errors, this.#problems, this.#notices);

  /** @type {Map<string, Message[]>} By topic, so that a later attempt replaces what an earlier one said. */
  #errorsByTopic = new Map();
  /** @type {Map<string, Message[]>} */
  #noticesByTopic = new Map();
  /** @type {WeakMap<Message, () => void>} */
  #retries = new WeakMap();
  #shownProblems = '[]';
  #text;

  /** @param {Text} text */
  constructor(text) {
    this.#text = text;
  }

  get hasErrors() {
    return this.#errorsByTopic.size > 0;
  }

  /** @param {Text} text */
  translate(text) {
    this.#text = text;
    this.#render();
  }

  /**
   * @param {string} topic
   * @param {Message} error
   * @param {() => void} [retry]
   */
  showError(topic, error, retry) {
    if (retry) this.#retries.set(error, retry);
    // One cause can fail several steps.
    for (const [other, [shown]] of this.#errorsByTopic) if (shown === error) this.#errorsByTopic.delete(other);
    this.#errorsByTopic.set(topic, [error]);
    this.#render();
  }

  /** @param {string[]} topics */
  clearErrors(...topics) {
    if (topics.filter((each) => this.#errorsByTopic.delete(each)).length) this.#render();
  }

  /**
   * @param {string} topic
   * @param {Message[]} notices
   */
  notify(topic, notices) {
    this.#noticesByTopic.set(topic, notices);
    this.#render();
  }

  /**
   * @param {BrokenRule[]} problems
   * @param {(problem: BrokenRule) => HTMLElement | false} buttonFor
   */
  showProblems(problems, buttonFor) {
    // Rewriting the same text would have a screen reader say it again.
    const signature = JSON.stringify(problems);
    if (signature === this.#shownProblems) return;
    this.#shownProblems = signature;
    const boxes = problems.map((problem) => {
      const link = problem.spec !== null &&
        make('a', { href: `${SPECIFICATION}#${problem.spec}`, target: '_blank' }, this.#text.of('specification'));
      return make('div', { className: 'problem' }, make('p', {}, problem.message, ' ', link), buttonFor(problem));
    });
    this.#problems.replaceChildren(...boxes);
  }

  #render() {
    this.#errors.replaceChildren(...this.#boxes(this.#errorsByTopic, 'error'));
    this.#notices.replaceChildren(...this.#boxes(this.#noticesByTopic, 'notice'));
  }

  /**
   * @param {Map<string, Message[]>} byTopic
   * @param {string} className
   */
  #boxes(byTopic, className) {
    return [...byTopic].filter(([, messages]) => messages.length).map(([topic, messages]) => {
      const close = () => {
        byTopic.delete(topic);
        this.#render();
      };
      const retry = this.#retries.get(messages[0]);
      const again = Boolean(retry) && button(this.#text.of('retry'), () => (close(), retry?.()));
      const dismiss = button('×', close);
      dismiss.ariaLabel = this.#text.of('dismiss');
      const lines = messages.map((message) => make('p', {}, this.#text.tell(message)));
      return make('div', { className }, make('div', {}, ...lines), again, dismiss);
    });
  }
}
