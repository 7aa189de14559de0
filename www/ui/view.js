// The element's shadow tree: which parts the attributes ask for, and keeping them in step with the figure.
import { asMessage, message } from '../failure.js';
import { loadCourse } from '../late.js';
import { loadStyles } from '../parts.js';
import { Text } from '../text.js';
import { acceptDrops } from './drops.js';
import { Controls } from './controls.js';
import { describe } from './description.js';
import { button, make } from './dom.js';
import { keepKeysIn } from './keys.js';
import { Messages } from './messages.js';
import { Stage } from './stage.js';
import { Toolbar } from './toolbar.js';
import { lateWidgets } from './widgets.js';
import { WORDS } from './words.js';

/** @import { PipelineLab } from '../element.js' */
/** @import { Driver } from '../driver.js' */
/** @import { Session } from '../session.js' */
/** @import { Topic } from '../text.js' */
/** @import { BrokenRule, Figure, Message } from '../types.js' */

/**
 * @typedef {object} Actions What the reader can do. None of them throws: the element shows what went wrong.
 * @property {(change: (figure: Figure) => void) => void} change
 * @property {() => void} reset
 * @property {Driver} driver For the parts that load late.
 * @property {(files: File[]) => void} load
 * @property {() => void} closeModel
 * @property {() => void} resize
 * @property {(visible: boolean) => void} setVisible
 */

const LATE_MS = 200;
const DESCRIBE_MS = 100;

/** Problems of a shader that is only waiting for the reader's word. */
const WAITING = ['from-link', 'lost-device', 'tools-missing'];

/** @type {{ sheet: CSSStyleSheet, loaded: Promise<void> } | undefined} */
let styles;

/** A strict content security policy forbids `<style>`, and allows an adopted sheet. */
function sharedStyles() {
  const sheet = styles?.sheet ?? new CSSStyleSheet();
  return (styles ??= { sheet, loaded: loadStyles().then((css) => sheet.replaceSync(css)) });
}

/**
 * @param {Element} element
 * @returns {string}
 */
function languageOf(element) {
  const root = element.getRootNode();
  const outer = () => (root instanceof ShadowRoot ? languageOf(root.host) : document.documentElement.lang);
  return element.closest('[lang]')?.getAttribute('lang') ?? outer();
}

export class View {
  text = new Text();
  messages = new Messages(this.text);
  stage;
  /** Where the parts that load late go. Those that the attributes leave out have no parent. */
  slots = {
    strip: make('ol', { className: 'strip', part: 'passes' }),
    totals: make('div', { className: 'totals', part: 'stats' }),
    code: make('details', { className: 'drawer', part: 'code', ontoggle: () => this.#withLate((late) => late.fill()) }, make('summary')),
    text: make('p', { className: 'text', part: 'text' }),
    experiments: make('div', { className: 'experiments', part: 'experiments' }),
    comparison: make('div', { hidden: true }),
    facts: make('div', { hidden: true }),
    editor: make('div', { className: 'editor', part: 'editor' }),
    panel: make('div', { className: 'panel' }),
  };
  /** Whether a model that `src` does not name is on show. */
  hasOwnModel = false;

  #host;
  #session;
  #actions;
  #frame = make('div', { className: 'frame' });
  #picture = make('div', { className: 'picture' });
  /** @type {Controls | undefined} */
  #controls;
  /** @type {Toolbar | undefined} */
  #toolbar;
  /** @type {import('../course.js').LateParts | undefined} */
  #late;
  /** Aborted when the element leaves the page. */
  #connection = new AbortController();
  #slot = make('slot', { hidden: true });
  /** All that the present layout depends on. */
  #layout = '';
  /** What the canvas was last told to be. A measurement may read a new size first, and draws nothing there. */
  #fittedSize = '';
  /** @type {Set<Topic>} */
  #topics = new Set();
  #description = { isRecent: false, isDue: false };
  #translated = Promise.resolve();
  /** @type {unknown} */
  #courseLoaded;
  #resizes = new ResizeObserver(() => this.#onResize());
  #sightings = new IntersectionObserver((entries) => this.#onSighting(entries), { rootMargin: '100px' });

  /**
   * @param {PipelineLab} host
   * @param {Session} session
   * @param {Actions} actions
   */
  constructor(host, session, actions) {
    this.#host = host;
    this.#session = session;
    this.#actions = actions;
    this.stage = new Stage(actions);
    this.#picture.append(this.stage.root, this.messages.root, this.#slot);
    this.#frame.append(this.#picture);
    const shadow = host.attachShadow({ mode: 'open' });
    shadow.adoptedStyleSheets = [sharedStyles().sheet];
    shadow.append(this.#frame);
    acceptDrops(host, this.stage.root, actions.load, (entries) => this.#withLate((late) => late.openFolder(entries)));
    keepKeysIn(this.#frame);
    // A transform may have changed, and no observer tells of that.
    this.#frame.onpointerenter = () => this.#refit();
  }

  connect() {
    this.#resizes.observe(this.stage.root);
    this.#sightings.observe(this.#host);
    const { signal } = (this.#connection = new AbortController());
    // After the page's own listeners, which may scale its slides.
    addEventListener('resize', () => setTimeout(() => this.#refit()), { signal });
    addEventListener('transitionend', () => this.#refit(), { signal });
    addEventListener('beforeprint', () => this.#freeze(), { signal });
    addEventListener('afterprint', () => this.#actions.resize(), { signal });
    this.translate();
    this.rebuild();
  }

  disconnect() {
    this.#connection.abort();
    this.#resizes.disconnect();
    this.#sightings.disconnect();
  }

  get hasEditor() {
    return Boolean(this.#controls?.hasEditor);
  }

  /** Resolves when the styles and the language are in. */
  prepared() {
    return Promise.all([sharedStyles().loaded, this.#translated, this.#courseLoaded]);
  }

  /** @param {Topic} topic */
  needText(topic) {
    if (this.#topics.has(topic)) return;
    this.#topics.add(topic);
    this.translate();
    // They download beside the course's wasm. A failure is shown when they are used.
    if (topic === 'course') this.#courseLoaded = this.#loadLate().catch(() => {});
  }

  translate() {
    const tag = languageOf(this.#host);
    this.messages.notify('language', []);
    const failed = () => {
      this.messages.notify('language', [message('notice.language', { tag })]);
      return this.text;
    };
    const translated = Text.in(tag, this.#topics).catch(failed).then((text) => {
      if (translated !== this.#translated || text.id === this.text.id) return;
      this.text = text;
      this.messages.translate(text);
      this.rebuild();
    });
    this.#translated = translated;
  }

  /** Lays out the parts that the attributes ask for. */
  rebuild() {
    const { figure, lesson } = this.#session;
    // Laying out again would lose the focus, the open folds and the inspector's place.
    const attributes = ['controls', ...Object.keys(WORDS)].map((name) => this.#host.getAttribute(name));
    const subject = figure?.subject?.() ?? lesson;
    const hasCourse = lesson !== 'overview' && [this.text.has(`lesson.${lesson}.text`), 'typed' in lateWidgets];
    const layout = JSON.stringify([figure && lesson, subject, this.text.language, attributes, hasCourse]);
    if (layout === this.#layout) return this.refresh();
    this.#layout = layout;
    this.#description.isRecent = false;
    const focused = this.#host.shadowRoot?.activeElement;

    const choice = this.#choiceOfControls();
    const panels = this.#words('panels') ?? (choice === 'full' ? WORDS.panels : []);
    const hasControls = figure && choice !== 'none';
    this.#controls = hasControls ? new Controls(choice, figure, this.text, this.#actions) : undefined;
    this.#toolbar?.root.remove();
    this.#toolbar = figure && new Toolbar(choice, this.text, this.#actions);
    if (this.#toolbar) this.#picture.append(this.#toolbar.root);

    const { slots } = this;
    const code = panels.includes('code') && slots.code;
    // Where the controls edit the code, it stands right under them.
    const codeFirst = lesson === 'descriptor';
    const parts = [
      this.hasEditor && slots.editor,
      this.#controls?.root,
      codeFirst && code,
      panels.includes('text') && slots.text,
      panels.includes('experiments') && this.#hasHints() && slots.experiments,
      panels.includes('stats') && slots.facts,
      panels.includes('stats') && slots.panel,
      panels.includes('stats') && slots.comparison,
      !codeFirst && code,
      panels.includes('passes') && slots.strip,
      panels.includes('stats') && slots.totals,
    ];
    // The canvas stays where it is, and so keeps the focus.
    while (this.#picture.nextSibling) this.#picture.nextSibling.remove();
    if (figure) this.#frame.append(...parts.filter((part) => part instanceof Node));
    slots.code.children[0].textContent = this.text.of('inspect');
    if (this.#late) this.#late.rebuild();
    else if (figure && lesson !== 'overview') this.#withLate();
    // They would only slow the first frame.
    else if (figure && panels.length) this.#actions.driver.ready.catch(() => {}).then(() => setTimeout(() => this.#withLate(), LATE_MS));
    this.#frame.lang = this.text.language;
    this.#frame.classList.toggle('bare', choice === 'none' && !panels.length);
    this.#frame.classList.toggle('full', choice === 'full' && Boolean(figure) && subject === lesson);
    this.#frame.classList.toggle('editing', this.hasEditor && subject === lesson);
    this.messages.notify('attributes', [...this.#misspeltWords(), ...(this.#controls?.notices ?? [])]);
    this.refresh();
    const again = focused?.isConnected ? focused : this.#frame.querySelector(`[name="${focused?.getAttribute('name')}"]`);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  }

  /** Shows the present settings. */
  refresh() {
    const { figure, shared } = this.#session;
    const problems = this.problems();
    this.messages.showProblems(problems, (problem) => this.#buttonFor(problem));
    this.stage.root.classList.toggle('is-magnified', Boolean(figure?.isMagnified()));
    this.stage.markStale(problems.length > 0);
    this.stage.showLegend(this.text, this.#controls && figure);
    this.#describe();
    this.#slot.hidden = Boolean(figure) || !this.messages.hasErrors;
    this.#late?.update();
    if (!figure) return;
    const canMove = figure.hasMotion();
    this.#showValues();
    this.#controls?.blame(problems.flatMap(({ keys }) => keys));
    this.#toolbar?.show({ playing: canMove && figure.get().playing, canMove, canClose: this.hasOwnModel, backend: shared?.backend });
  }

  /** At once, unless that was done a moment ago. A drag changes the settings in every frame, and no one can listen so fast. */
  #describe() {
    this.#description.isDue = this.#description.isRecent;
    if (this.#description.isRecent) return;
    const { figure, lesson } = this.#session;
    this.stage.label(this.text, figure ? describe(figure, lesson, this.text, this.problems().length > 0) : '');
    this.#description.isRecent = true;
    setTimeout(() => {
      this.#description.isRecent = false;
      if (this.#description.isDue) this.#describe();
    }, DESCRIBE_MS);
  }

  /** After a move of the camera or the sun, which comes in every frame of a drag, and seldom breaks a rule. */
  showMove() {
    if (this.stage.isStale || this.problems().length) return this.refresh();
    this.#describe();
    this.#late?.update();
    this.#showValues();
  }

  showTime() {
    this.#late?.advance();
    this.#showValues();
  }

  #showValues() {
    if (this.#session.figure) this.#controls?.show(this.#session.figure.get(), Boolean(this.#session.model));
  }

  /** Puts the real values back into controls that may hold refused ones. */
  undoTyping() {
    this.#controls?.forget();
    this.showTime();
  }

  endExperiment() {
    this.#late?.revert();
  }

  problems() {
    /** @type {BrokenRule[]} */
    const broken = this.#session.figure?.problems() ?? [];
    return broken.map((problem) => {
      const keys = [`rule.${problem.rule}`, ...(this.#hasHints() ? [`fix.${problem.rule}`] : [])].filter((key) => this.text.has(key));
      const { place, ...words } = problem.diagnostic ?? {};
      const sentences = [...(place ? ['shader.place'] : []), ...keys].map((key) => this.text.of(key, { key: problem.keys.at(-1), ...place, ...words }));
      return { ...problem, message: sentences.join(' ') };
    });
  }

  isWaiting() {
    return this.problems().some(({ rule }) => WAITING.includes(rule));
  }

  /** @param {BrokenRule} problem */
  #buttonFor({ rule, fix }) {
    const waits = WAITING.includes(rule);
    return (waits || (fix.length > 0 && this.#hasHints())) && button(this.text.of(waits ? 'shader.run' : 'mend'), async () => {
      // The button is about to go.
      this.stage.focus();
      if (waits) (await this.#actions.driver.keeper()).allow();
      else this.#actions.change((current) => current.set(Object.fromEntries(fix)));
    });
  }

  #hasHints() {
    return this.#host.getAttribute('hints') !== 'off';
  }

  share() {
    this.needText('course');
    this.#withLate((late) => this.prepared().then(() => late.share()));
  }

  toggleFullScreen() {
    (this.#frame.matches(':fullscreen') ? document.exitFullscreen() : this.#frame.requestFullscreen()).catch(() => {});
  }

  async #loadLate() {
    this.needText('late');
    const [course] = await Promise.all([loadCourse(), sharedStyles().loaded]);
    Object.assign(lateWidgets, course.WIDGETS);
    await course.addStyles(sharedStyles().sheet);
    return course;
  }

  /** @param {(late: import('../course.js').LateParts) => unknown} [work] */
  async #withLate(work) {
    try {
      const { LateParts } = await this.#loadLate();
      await this.prepared();
      this.#late ??= new LateParts(this.#host, this.#actions);
      await work?.(this.#late);
    } catch (cause) {
      this.messages.showError('inspector', message('inspect.failed', { reason: asMessage(cause) }), () => this.#withLate(work));
    }
  }

  #refit() {
    if (`${this.stage.size()}` !== this.#fittedSize) this.#onResize();
  }

  /** Not every browser prints a GPU's canvas. */
  #freeze() {
    this.#actions.driver.draw();
    if (!this.stage.isStill) this.stage.showStill(Infinity);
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
    this.#fittedSize = `${this.stage.size()}`;
    this.#actions.resize();
    this.#late?.update();
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #onSighting(entries) {
    const visible = entries[entries.length - 1].isIntersecting;
    this.#actions.setVisible(visible);
    this.#refit();
    this.#late?.onSighting();
  }
}
