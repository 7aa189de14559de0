// Holds the parts that load late: the inspector, which costs nothing while it is closed, and a lesson's labels, facts,
// comparison and own panels.
import { loadCourse } from '../late.js';
import { make } from './dom.js';

/** @import * as Course from '../course.js' */
/** @import { Driver } from '../driver.js' */
/** @import { PipelineLab } from '../element.js' */
/** @import { Stats } from '../types.js' */
/** @import { Actions } from './view.js' */

/** @type {Promise<typeof Course> | undefined} */
let loading;

/** @param {CSSStyleSheet} sheet The figures' own, which takes the course's rules too. */
export function loadWithStyles(sheet) {
  loading ??= loadCourse().then(async (module) => {
    sheet.replaceSync([...sheet.cssRules].map((rule) => rule.cssText).join('') + (await module.loadInspectorStyles()));
    return module;
  });
  loading.catch(() => (loading = undefined));
  return loading;
}

/**
 * @typedef {object} Owner
 * @property {PipelineLab} lab
 * @property {Driver} driver
 * @property {Actions} actions
 * @property {CSSStyleSheet} sheet
 * @property {(cause: unknown) => void} onFailure
 */

export class Drawer {
  #summary = make('summary');
  root = make('details', { className: 'drawer', part: 'code', ontoggle: () => this.#fill() }, this.#summary);
  comparison = make('div', { hidden: true });
  facts = make('div', { hidden: true });
  editor = make('div', { className: 'editor', part: 'editor' });
  panel = make('div', { className: 'panel' });

  #owner;
  #lesson = '';
  #compares = false;
  #revision = 0;
  /** @type {typeof Course | undefined} */
  #module;
  /** @type {HTMLElement | undefined} */
  #labels;
  /** @type {Course.Inspector | undefined} */
  #inspector;
  /** @type {Course.Comparison | undefined} */
  #comparison;
  /** @type {Course.LessonPanels | undefined} */
  #panels;

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  get isOpen() {
    return this.root.open && this.root.parentNode !== null;
  }

  /**
   * @param {string} lesson Empty while there is no figure.
   * @param {boolean} compares
   */
  rebuild(lesson, compares) {
    // That lesson is about the code.
    if (lesson === 'descriptor' && this.#lesson !== lesson) this.root.open = true;
    this.#lesson = lesson;
    this.#compares = compares && this.comparison.parentNode !== null;
    this.#summary.textContent = this.#owner.driver.view.text.of('inspect');
    this.#panels?.close();
    this.#comparison = this.#panels = undefined;
    this.comparison.hidden = this.facts.hidden = true;
    this.#fill();
  }

  update() {
    const { view, session } = this.#owner.driver;
    this.#inspector?.update();
    this.#comparison?.discard();
    this.#panels?.update();
    this.facts.ariaBusy = this.facts.hidden ? null : 'true';
    this.#labels?.remove();
    this.#labels = this.#module?.labelsLayer(view.text, session.figure?.labels?.() ?? []);
    if (this.#labels) view.stage.root.querySelector('.legend')?.before(this.#labels);
  }

  /** Time has moved on. */
  advance() {
    this.#panels?.advance();
  }

  /** The settings are being reset. */
  revert() {
    this.#panels?.revert();
  }

  /** @param {Stats} stats */
  async showStats(stats) {
    this.#inspector?.showStats(stats);
    this.#panels?.showStats(stats);
    if (!this.#module || !this.facts.parentNode) return;
    const revision = this.#revision;
    // The element shows any failure itself.
    const facts = await this.#owner.lab.facts().catch(() => undefined);
    if (!facts || revision !== this.#revision) return;
    this.facts.replaceChildren(this.#module.factsTable(this.#owner.driver.view.text, facts));
    this.facts.hidden = !facts.rows.length && !facts.notes.length;
    this.facts.ariaBusy = null;
  }

  async #fill() {
    const revision = ++this.#revision;
    const { lab, driver, actions, sheet, onFailure } = this.#owner;
    this.#inspector?.close();
    this.#inspector = undefined;
    if (!this.#lesson || (driver.session.lesson === 'overview' && !this.isOpen)) return;
    try {
      const { Inspector, Comparison, LessonPanels } = (this.#module = await driver.useCourse(() => loadWithStyles(sheet)));
      if (revision !== this.#revision) return;
      const { text, stage } = driver.view;
      if (this.#compares && !this.#comparison) {
        this.#comparison = new Comparison(lab, text, this.#lesson);
        this.comparison.replaceChildren(this.#comparison.root);
        this.comparison.hidden = false;
      }
      this.#panels ??= new LessonPanels(driver.session.lesson, { lab, driver, actions }, this);
      if (this.isOpen) {
        this.#inspector = new Inspector(lab, text, this.#lesson, stage);
        this.root.append(this.#inspector.root);
      }
      driver.view.refresh();
    } catch (cause) {
      onFailure(cause);
    }
  }
}
