// `<lab-set>`: its content becomes a button that applies some settings, and shows whether they are in effect.
import { ignore } from '../base/message.js';
import { make } from '../ui/dom.js';
import { keepKeysIn } from '../ui/keys.js';
import { LabPart } from './lab-part.js';

/** @import { Session } from '../runtime/session.js' */

const PANES = ['controls', 'editor', 'stats', 'passes', 'code', 'pixel'];

export class LabSet extends LabPart {
  static observedAttributes = this.reflect(['for', 'state', 'reset', 'experiment', 'panel']);

  #button = make('button', { type: 'button', part: 'button', ariaPressed: 'false' }, make('slot'));
  #obstacle = make('span', { className: 'obstacle' });

  constructor() {
    super();
    this.build(this.#button, this.#obstacle);
    keepKeysIn(this.#button);
    this.#button.onclick = () => this.#press();
  }

  async #press() {
    if (!this.inside) return;
    const { session, showPane } = this.inside;
    // What is wrong with the step already stands beside it.
    const taken = session.takeStep(this.#step).catch(ignore);
    // The step may lay the figure out afresh, and one that is not yet ready has no panes.
    await (session.lesson ? undefined : taken);
    showPane(this.getAttribute('panel') ?? undefined);
  }

  clear() {
    Object.assign(this.#button, { ariaPressed: 'false', ariaDisabled: 'true' });
  }

  get #step() {
    const [state, experiment] = [this.getAttribute('state') ?? '', this.getAttribute('experiment')];
    return { state, experiment, reset: this.hasAttribute('reset') };
  }

  /** @param {Session} session */
  show(session) {
    Object.assign(this.#button, { ariaPressed: 'false', ariaDisabled: null });
    this.choice('panel', PANES);
    const { isInEffect, obstacle } = session.stepStatus(this.#step);
    this.#button.ariaPressed = `${isInEffect}`;
    this.#obstacle.textContent = obstacle && !session.taskFromText ? session.text.tell(obstacle) : '';
  }
}
