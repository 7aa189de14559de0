// The element's shadow tree: which parts the attributes ask for, and keeping them in step with the figure.
import { message } from '../failure.js';
import { loadStyles } from '../parts.js';
import { Text } from '../text.js';
import { Controls, Toolbar } from './controls.js';
import { make } from './dom.js';
import { Measurements } from './measurements.js';
import { Messages } from './messages.js';
import { Stage } from './stage.js';

/** @import { Session } from '../session.js' */
/** @import { Figure, Message, Problem } from '../types.js' */

/**
 * @typedef {object} Actions What the reader can do. None of them throws: the element shows what went wrong.
 * @property {(change: (figure: Figure) => void) => void} change
 * @property {() => void} reset
 * @property {(files: File[]) => void} load
 * @property {() => void} resize
 * @property {(visible: boolean) => void} setVisible
 */

/** @type {Record<string, string[]>} Attributes that hold words from a list. */
const WORDS = {
  panels: ['text', 'experiments', 'passes', 'code', 'stats'],
  theme: ['auto', 'light', 'dark'],
  hints: ['on', 'off'],
};

/** @type {{ sheet: CSSStyleSheet, loaded: Promise<void> } | undefined} */
let styles;

/** A strict content security policy forbids `<style>`, and allows an adopted sheet. */
function sharedStyles() {
  const sheet = styles?.sheet ?? new CSSStyleSheet();
  return (styles ??= { sheet, loaded: loadStyles().then((css) => sheet.replaceSync(css)) });
}

export class View {
  text = new Text();
  messages = new Messages(this.text);
  stage;

  #host;
  #session;
  #actions;
  #measurements;
  #frame = make('div', { className: 'frame' });
  #picture = make('div', { className: 'picture' });
  /** @type {Controls | undefined} */
  #controls;
  /** @type {Toolbar | undefined} */
  #toolbar;
  #translated = Promise.resolve();
  #resizes = new ResizeObserver(() => this.#onResize());
  #sightings = new IntersectionObserver((entries) => this.#onSighting(entries), { rootMargin: '100px' });

  /**
   * @param {HTMLElement} host
   * @param {Session} session
   * @param {Actions} actions
   */
  constructor(host, session, actions) {
    this.#host = host;
    this.#session = session;
    this.#actions = actions;
    this.#measurements = new Measurements(session);
    this.stage = new Stage(actions);
    this.stage.root.append(this.messages.root);
    this.#picture.append(this.stage.root);
    this.#frame.append(this.#picture);
    const shadow = host.attachShadow({ mode: 'open' });
    shadow.adoptedStyleSheets = [sharedStyles().sheet];
    shadow.append(this.#frame);
    this.#acceptDrops();
  }

  connect() {
    this.#resizes.observe(this.stage.root);
    this.#sightings.observe(this.#host);
    this.translate();
    if (!this.#session.figure) this.rebuild();
  }

  disconnect() {
    this.#resizes.disconnect();
    this.#sightings.disconnect();
    this.#measurements.setVisible(false);
  }

  /** Resolves when the styles and the language are in. */
  prepared() {
    return Promise.all([sharedStyles().loaded, this.#translated]);
  }

  translate() {
    const tag = this.#host.closest('[lang]')?.getAttribute('lang') ?? document.documentElement.lang;
    const failed = () => {
      this.messages.notify('language', [message('notice.language', { tag })]);
      return this.text;
    };
    const translated = Text.in(tag).catch(failed).then((text) => {
      if (translated !== this.#translated || text.language === this.text.language) return;
      this.text = text;
      this.messages.translate(text);
      this.rebuild();
    });
    this.#translated = translated;
  }

  /** Lays out the parts that the attributes ask for. */
  rebuild() {
    const { figure, shared, lesson } = this.#session;
    const choice = this.#choiceOfControls();
    const panels = this.#words('panels') ?? (choice === 'full' ? WORDS.panels : []);
    const hasControls = figure && shared && choice !== 'none';
    this.#controls = hasControls ? new Controls(choice, figure, this.text, this.#actions) : undefined;
    this.#toolbar?.root.remove();
    this.#toolbar = hasControls
      ? new Toolbar({ backend: shared.backend, opensModels: choice === 'full' }, this.text, this.#actions)
      : undefined;
    if (this.#toolbar) this.#picture.append(this.#toolbar.root);

    const parts = [
      this.#controls?.root,
      panels.includes('passes') && this.#measurements.strip,
      panels.includes('stats') && this.#measurements.totals,
      panels.includes('text') && make('p', { className: 'text', part: 'text' }, figure && this.text.of(`lesson.${lesson}.text`)),
    ];
    // The canvas stays where it is, and so keeps the focus.
    while (this.#picture.nextSibling) this.#picture.nextSibling.remove();
    if (figure) this.#frame.append(...parts.filter((part) => part instanceof Node));
    this.#frame.lang = this.text.language;
    this.#frame.dataset.controls = ['full', 'none'].includes(choice) ? choice : 'some';
    this.stage.label(this.text, figure ? this.text.of(`lesson.${lesson}.picture`) : '');
    this.messages.notify('attributes', [...this.#misspeltWords(), ...(this.#controls?.notices ?? [])]);
    this.refresh();
  }

  /** Shows the present settings. */
  refresh() {
    const { figure } = this.#session;
    const problems = this.problems();
    this.messages.showProblems(problems);
    this.stage.markStale(problems.length > 0);
    this.stage.showLegend(this.text, this.#controls && figure);
    this.#measurements.invalidate(this.text);
    if (figure && this.#controls) {
      const settings = figure.get();
      this.#controls.show(settings);
      this.#toolbar?.show(settings, figure.hasMotion());
    }
  }

  showTime() {
    if (this.#session.figure) this.#controls?.show(this.#session.figure.get());
  }

  /** @returns {Problem[]} */
  problems() {
    /** @type {Omit<Problem, 'message'>[]} */
    const broken = this.#session.figure?.problems() ?? [];
    return broken.map(({ rule, keys }) => ({ rule, keys, message: this.text.of(`rule.${rule}`) }));
  }

  #choiceOfControls() {
    return this.#host.getAttribute('controls')?.trim() || 'full';
  }

  /** @param {string} name */
  #words(name) {
    return this.#host.getAttribute(name)?.split(/\s+/).filter(Boolean);
  }

  /** @returns {Message[]} */
  #misspeltWords() {
    return Object.entries(WORDS).flatMap(([name, values]) => {
      const unknown = this.#words(name)?.filter((word) => !values.includes(word)) ?? [];
      return unknown.map((value) => message('attribute.choice', { name, value, values }));
    });
  }

  #onResize() {
    this.#actions.resize();
    this.#measurements.invalidate(this.text);
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #onSighting(entries) {
    const visible = entries[entries.length - 1].isIntersecting;
    this.#measurements.setVisible(visible);
    this.#actions.setVisible(visible);
  }

  #acceptDrops() {
    const host = this.#host;
    host.addEventListener('dragover', (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      this.stage.root.classList.add('is-drop-target');
    });
    host.addEventListener('dragleave', () => this.stage.root.classList.remove('is-drop-target'));
    host.addEventListener('drop', (event) => {
      this.stage.root.classList.remove('is-drop-target');
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.#actions.load([...event.dataTransfer.files]);
    });
  }
}
