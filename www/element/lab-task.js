// `<lab-task>`: a task among a page's text, with a button that opens it in a figure and closes it again.
import { answerTo, identityOf } from '../base/answers.js';
import { ignore, message } from '../base/message.js';
import { make, say } from '../ui/dom.js';
import { keepKeysIn } from '../ui/keys.js';
import { taskIn } from '../ui/task-markup.js';
import { figureFor, insideFor } from './figures.js';
import { LabPart } from './lab-part.js';

/** @import { Session } from '../runtime/session.js' */

export class LabTask extends LabPart {
  static observedAttributes = this.reflect(['for', 'series', 'experiment', 'state', 'goal', 'editable', 'at-most']);

  #button = make('button', { type: 'button', part: 'button', hidden: true });
  #done = make('span', { className: 'done' });
  /** @type {Session | undefined} Of the figure that it was last opened in, which knows whether it still is. */
  #session;

  constructor() {
    super();
    this.build(make('slot'), this.#button, this.#done);
    keepKeysIn(this.#button);
    this.#button.onclick = () => (this.#isOpen ? this.#close() : this.#open().catch(ignore));
  }

  get #isOpen() {
    return this.#session?.taskFromText?.opener === this;
  }

  connectedCallback() {
    super.connectedCallback();
    // A translation of the open task has taken its place.
    if (insideFor(this)?.session.taskFromText?.opener.id === this.id) this.#open().catch(ignore);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    queueMicrotask(() => this.isConnected || this.#close());
  }

  /** What is wrong with the markup already stands beside it. */
  async #open() {
    const [figure, session] = [figureFor(this), (this.#session = insideFor(this)?.session)];
    if (!figure || !session) return;
    const [task, before] = [taskIn(this), session.lesson && session.save()];
    const close = () => {
      figure.removeAttribute('task');
      session.catchUp();
      if (before && before.lesson === session.lesson?.id) session.restore(before).catch(ignore);
    };
    figure.setAttribute('task', task);
    session.taskFromText = { opener: this, before, close };
  }

  #close() {
    if (this.#isOpen) this.#session?.taskFromText?.close();
  }

  /** @param {Session} session */
  show({ text, lesson }) {
    if (!this.id) throw message('task.missing', { key: 'id' });
    taskIn(this);
    const id = identityOf(this.getAttribute('series'), lesson?.id, this.id);
    this.#button.hidden = false;
    say(this.#button, text.of(this.#isOpen ? 'task.close' : 'task.open'));
    say(this.#done, answerTo(id)?.passed ? text.of('task.done') : '');
  }
}
