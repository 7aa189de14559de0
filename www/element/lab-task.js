// `<lab-task>`: a task among a page's text, with a button that opens it in a figure and closes it again.
import { answerTo, identityOf } from '../base/answers.js';
import { ignore, message } from '../base/message.js';
import { make } from '../ui/dom.js';
import { keepKeysIn } from '../ui/keys.js';
import { taskIn } from '../ui/task-markup.js';
import { figureFor, insides } from './figures.js';
import { LabPart } from './lab-part.js';

/** @import { Session } from '../runtime/session.js' */

/** @type {WeakMap<Element, LabTask>} The one that each figure has open. */
const openers = new WeakMap();

export class LabTask extends LabPart {
  static observedAttributes = this.reflect(['for', 'series', 'experiment', 'state', 'goal', 'editable', 'at-most']);

  #button = make('button', { type: 'button', part: 'button', hidden: true });
  #done = make('span', { className: 'done' });
  /** @type {Element | undefined} The figure that it was last opened in. */
  #figure;

  constructor() {
    super();
    this.build(make('slot'), this.#button, this.#done);
    keepKeysIn(this.#button);
    this.#button.onclick = () => (this.#isOpen ? this.#close() : this.#open().catch(ignore));
  }

  get #isOpen() {
    return Boolean(this.#figure?.hasAttribute('task') && openers.get(this.#figure) === this);
  }

  connectedCallback() {
    super.connectedCallback();
    // A translation of the open task has taken its place.
    const opener = openers.get(figureFor(this) ?? this);
    if (opener && opener.#isOpen && opener.id === this.id) this.#open().catch(ignore);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    queueMicrotask(() => this.isConnected || this.#close());
  }

  /** What is wrong with the markup already stands beside it. */
  async #open() {
    const figure = (this.#figure = figureFor(this) ?? undefined);
    const session = figure && insides.get(figure)?.session;
    if (!session) return;
    const [task, before] = [taskIn(this), session.lesson && session.save()];
    figure.setAttribute('task', task);
    session.beforeTask = before;
    openers.set(figure, this);
    session.closeTask = () => this.#close();
  }

  #close() {
    const session = this.#figure && insides.get(this.#figure)?.session;
    if (!session || !this.#isOpen) return;
    this.#figure?.removeAttribute('task');
    session.catchUp();
    const before = session.beforeTask;
    if (before && before.lesson === session.lesson?.id) session.restore(before).catch(ignore);
  }

  /** @param {Session} session */
  show({ text, lesson }) {
    if (!this.id) throw message('task.missing', { key: 'id' });
    taskIn(this);
    const id = identityOf(this.getAttribute('series'), lesson?.id, this.id);
    this.#button.hidden = false;
    this.#button.textContent = text.of(this.#isOpen ? 'task.close' : 'task.open');
    this.#done.textContent = answerTo(id)?.passed ? text.of('task.done') : '';
  }
}
