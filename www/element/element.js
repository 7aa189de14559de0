// `<pipeline-lab>`: the public attributes, members and events. docs/embedding.md is their reference.
import { Session } from '../runtime/session.js';
import { styleSheet } from '../runtime/style-sheet.js';
import { View } from '../ui/view.js';
import { Base, languageOf, takeEarlyProperties, writeAttribute } from './attributes.js';
import { announce, insideFor, insides } from './figures.js';
import { Scripts } from './scripts.js';

/** @import { Members } from './api.js' */

/** Those that say what is drawn. */
const CONTENT = ['lesson', 'backend', 'src', 'state', 'link', 'task'];
/** `lang` is not here, since every element reflects it already. */
const REFLECTED = [...CONTENT, 'controls', 'panels', 'hints', 'theme', 'aspect'];

/** @implements {Members} */
export class PipelineLab extends Base {
  static observedAttributes = [...REFLECTED, 'lang', 'id'];

  static {
    for (const name of REFLECTED) {
      Object.defineProperty(this.prototype, name, {
        /** @this {PipelineLab} */
        get() {
          if (name === 'backend') return this.#session.status.backend ?? this.getAttribute(name) ?? 'auto';
          return this.getAttribute(name);
        },
        /** @this {PipelineLab} */
        set(value) {
          writeAttribute(this, name, value);
        },
      });
    }
  }

  /** New texts open the lesson afresh, since a draft belongs to the texts that it replaced. */
  #scripts = new Scripts(this, () => this.#session.follow('lesson'));
  /** @type {Session} */
  #session = new Session({
    attribute: (name) => (name === 'state' ? this.#scripts.addedTo(this.getAttribute(name)) : this.getAttribute(name)),
    size: () => this.#view.size(),
    canvasFor: (backend) => this.#view.stage.canvasFor(backend),
    hasEditor: () => this.#view.textKeys.length > 0,
    draftIdentity: (lesson) => draftIdentity(this, lesson),
    handleOf: (element) => (#session in element ? element.#session : insideFor(element)?.session),
    onDrawn: (canvas, exactSize) => this.#view.stage.showCanvas(canvas, exactSize),
    onSleep: () => this.#view.stage.showStill(),
    onPlayback: () => (this.#view.showPlayback(), announce(this, true)),
    onChange: (keys) => this.dispatchEvent(new CustomEvent('change', { bubbles: true, detail: { keys } })),
    onUpdate: (cause) => {
      this.#view.update();
      announce(this);
      queueMicrotask(() => this.#announceContents());
      const error = cause && this.#session.text.error(cause);
      if (error) this.dispatchEvent(new CustomEvent('error', { detail: { message: error.message, error } }));
    },
  });
  /** @type {View} */
  #view = new View(this, this.#session, styleSheet);

  /** @type {unknown[]} The lesson and the text that the last `contents` event was for. */
  #announced = [];

  #announceContents() {
    const contents = [this.#session.lesson?.id, this.#session.text];
    if (contents.every((part, index) => part === this.#announced[index])) return;
    this.#announced = contents;
    if (contents[0]) this.dispatchEvent(new Event('contents'));
  }

  connectedCallback() {
    takeEarlyProperties(this, REFLECTED);
    this.#session.speak(languageOf(this));
    this.#view.connect();
    insides.set(this, { session: this.#session, showPane: (name) => this.#view.layout.showPane(name) });
    announce();
  }

  disconnectedCallback() {
    this.#view.disconnect();
    announce();
  }

  /** @type {(name: string, before: string | null, after: string | null) => void} */
  attributeChangedCallback(name, before, after) {
    if (before === after) return;
    if (CONTENT.includes(name)) this.#session.follow(name);
    else if (name === 'lang') this.#session.speak(languageOf(this));
    else if (name === 'id') announce();
    else this.#view.update();
  }

  get ready() {
    return this.#session.ready;
  }

  schema() {
    return this.#session.schema();
  }

  get() {
    return this.#session.get();
  }

  /** @type {Members['set']} */
  set(changes) {
    return this.#session.set(changes);
  }

  problems() {
    return this.#session
      .problems()
      .map(({ rule, keys, message, diagnostic }) => ({
        rule,
        keys,
        message,
        ...diagnostic?.place,
        ...(diagnostic?.path && { path: diagnostic.path }),
      }));
  }

  /** @type {Members['load']} */
  async load(source) {
    return { notices: await this.#session.load(source) };
  }

  save() {
    return this.#session.save();
  }

  /** @type {Members['restore']} */
  restore(snapshot) {
    return this.#session.restore(snapshot);
  }

  lessons() {
    return this.#session.lessons();
  }

  draw() {
    this.#session.draw();
  }

  finish() {
    return this.#session.finish();
  }

  /** @type {Members['capture']} */
  capture(size) {
    return this.#session.ask('capture', size && { width: size.width, height: size.height });
  }

  async check() {
    await this.finish();
    const { passed, share, unmet, problem } = await (await this.#view.loadPanels()).check();
    return { passed, share, unmet, ...(problem && { problem }) };
  }

  stats() {
    return this.#session.stats();
  }

  inspect() {
    return this.#session.ask('inspect');
  }

  /** @type {Members['attachment']} */
  attachment(pass, aspect) {
    return this.#session.ask('attachment', { pass, aspect });
  }

  /** @type {Members['pixelHistory']} */
  pixelHistory(x, y) {
    return this.#session.ask('pixelHistory', { x, y }).then(({ entries }) => entries);
  }

  async diagnose() {
    const draws = await this.#session.diagnose();
    for (const draw of draws) delete draw.fix;
    return draws;
  }

  takeHome() {
    return this.#session.ask('takeHome');
  }

  async facts() {
    const facts = await this.#session.ask('facts');
    return this.#session.text.facts(facts);
  }

  /** @type {Members['probe']} */
  async probe(x, y) {
    const probed = await this.#session.ask('probe', { x, y });
    return { ...probed, reading: this.#session.text.facts(probed.reading) };
  }

  reflect() {
    return this.#session.ask('reflect');
  }

  async readBuffer() {
    return Uint32Array.from(await this.#session.ask('readBuffer'));
  }

  compare() {
    return this.#session.measure('comparison');
  }

  /** @type {Members['measure']} */
  async measure(name, options = {}) {
    await this.finish();
    const isOfPanels = this.#session.lesson?.panelMeasurements.includes(name);
    return (isOfPanels ? await this.#view.loadPanels() : this.#session).measure(name, options);
  }
}

/**
 * The page, the figure, its lesson and its link. A link has a draft of its own, and so never overwrites the page's.
 * @param {Element} lab
 * @param {string} lesson
 */
function draftIdentity(lab, lesson) {
  const root = /** @type {ParentNode} */ (lab.getRootNode());
  const alike = [...root.querySelectorAll(lab.localName)].filter(
    (it) => it.getAttribute('lesson') === lab.getAttribute('lesson'),
  );
  const link = lab.getAttribute('link') ?? '';
  // The same page in another language, or by its folder's address, has the same drafts.
  const query = new URLSearchParams(location.search);
  for (const name of ['lesson', 'lang', 'theme', 'backend']) query.delete(name);
  const page = `${location.pathname.replace(/index\.html$/, '')}?${query}`;
  return [page, lab.id || alike.indexOf(lab), lesson, link.includes('state=') ? link : ''];
}
