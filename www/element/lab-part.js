// What `<lab-set>`, `<lab-code>` and `<lab-value>` have in common: they follow a figure, and say so if they cannot.
import { latestOnly } from '../base/latest-only.js';
import { ignore, message } from '../base/message.js';
import { Language } from '../runtime/language.js';
import { Reports } from '../runtime/reports.js';
import { styleSheet } from '../runtime/style-sheet.js';
import { make, say } from '../ui/dom.js';
import { Base, languageOf, takeEarlyProperties, writeAttribute } from './attributes.js';
import { figureFor, insides, listeners } from './figures.js';

/** @import { Session } from '../runtime/session.js' */

/** A drag changes the figure in every frame, and these need not keep up. */
const UPDATE_MS = 50;

export class LabPart extends Base {
  /** @type {import('./figures.js').Inside | undefined} */
  inside;
  /** Whether it or its figure is in sight. Work that would wake the figure waits for that. */
  get isWatched() {
    return this.#isVisible || Boolean(this.inside?.session.status.isVisible);
  }

  #fault = make('span', { className: 'fault', part: 'fault', role: 'status' });
  #isVisible = false;
  #sightings = new IntersectionObserver((entries) => {
    this.#isVisible = entries[entries.length - 1].isIntersecting;
    this.#update();
  });
  /** With no figure to speak for it, it needs a language of its own. */
  #language = new Language(new Reports(ignore), () => this.#update());

  /** Each attribute is also a property. @param {string[]} names */
  static reflect(names) {
    for (const name of names) {
      const isFlag = name === 'reset';
      Object.defineProperty(this.prototype, name, {
        /** @this {LabPart} */
        get() {
          return isFlag ? this.hasAttribute(name) : this.getAttribute(name);
        },
        /** @this {LabPart} */
        set(value) {
          if (isFlag) this.toggleAttribute(name, Boolean(value));
          else writeAttribute(this, name, value);
        },
      });
    }
    return names;
  }

  /** @param {Node[]} content */
  build(...content) {
    const shadow = this.attachShadow({ mode: 'open' });
    shadow.adoptedStyleSheets = [styleSheet];
    shadow.append(make('span', { className: 'part' }, ...content, this.#fault));
  }

  /**
   * Brings it up to date with a figure that has a lesson. What it throws is shown in its place.
   * @type {(session: Session) => void | Promise<void>}
   */
  show() {}

  /** Its figure cannot run, and says why by itself. */
  clear() {}

  connectedCallback() {
    takeEarlyProperties(this, Object(this.constructor).observedAttributes);
    listeners.add(this.#hear);
    this.#sightings.observe(this);
    this.#update();
  }

  disconnectedCallback() {
    listeners.delete(this.#hear);
    this.#sightings.disconnect();
    this.inside = undefined;
  }

  attributeChangedCallback() {
    this.#update();
  }

  /** @type {(figure?: Element, isPlayback?: boolean) => void} */
  #hear = (figure, isPlayback) => {
    if (figure && insides.get(figure) !== this.inside) return;
    if (!isPlayback || this.getAttribute('name') === 'time') this.#update();
  };

  #update = latestOnly(async () => {
    // By then the page has made all of the changes that go together.
    await Promise.resolve();
    if (!this.isConnected) return;
    const figure = figureFor(this);
    const { session } = (this.inside = figure ? insides.get(figure) : undefined) ?? {};
    let fault = '';
    try {
      if (!figure) throw this.#missingFigure();
      session?.catchUp();
      // The picture comes first, and the end of a shader's check is announced too.
      if (session?.status.state === 'compiling' && session.status.waitingFor === 'shader') return;
      if (session?.lesson) await this.show(session);
      else if (session?.status.state === 'failed') this.clear();
      else if (this.#isVisible) void session?.ready;
    } catch (cause) {
      fault = (session?.text ?? this.#language.text).error(cause).message;
    }
    say(this.#fault, fault);
    await new Promise((resolve) => setTimeout(resolve, UPDATE_MS));
  });

  #missingFigure() {
    const [tag, id] = [this.localName, this.getAttribute('for')];
    if (!this.#language.isLoading) this.#language.choose(languageOf(this));
    return id === null ? message('part.noFigure', { tag }) : message('part.unknownFigure', { tag, id });
  }

  /** @type {(name: string, values: string[]) => string | null} An attribute that is one of some words, if it is there. */
  choice(name, values) {
    const value = this.getAttribute(name);
    if (value !== null && !values.includes(value)) throw message('attribute.choice', { name, value, values });
    return value;
  }
}
