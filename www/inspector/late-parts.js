// Fills the view's slots: the pass strip; the inspector, which costs nothing while it is closed; and a lesson's labels,
// facts, comparison and own panels.
import { loadCourseStyles } from '../extras.js';
import { message } from '../failure.js';
import { filesIn } from '../folders.js';
import { LessonPanels } from '../panels/index.js';
import { openShareDialog } from '../share/dialog.js';
import { factsTable, labelsLayer } from './aids.js';
import { Comparison } from './comparison.js';
import { Experiments } from './experiments.js';
import { Inspector } from './inspector.js';
import { Measurements } from './measurements.js';

/** @import { PipelineLab } from '../element.js' */
/** @import { Stats } from '../types.js' */
/** @import { Actions } from '../ui/view.js' */

/** @type {Promise<void> | undefined} */
let styled;

/** @param {CSSStyleSheet} sheet The figures' own, which takes these parts' rules too. */
export const addStyles = (sheet) =>
  (styled ??= loadCourseStyles().then((css) => sheet.replaceSync([...sheet.cssRules].map((rule) => rule.cssText).join('') + css)));

export class LateParts {
  #lab;
  #actions;
  #driver;
  #slots;
  #measurements;
  #lesson = '';
  #revision = 0;
  /** Whether the course's wasm and text are in. */
  #hasCourse = false;
  /** @type {HTMLElement | undefined} */
  #labels;
  /** @type {Experiments | undefined} */
  #experiments;
  /** @type {Inspector | undefined} */
  #inspector;
  /** @type {Comparison | undefined} */
  #comparison;
  /** @type {LessonPanels | undefined} */
  #panels;

  /**
   * @param {PipelineLab} lab
   * @param {Actions} actions
   */
  constructor(lab, actions) {
    this.#lab = lab;
    this.#actions = actions;
    this.#driver = actions.driver;
    this.#slots = actions.driver.view.slots;
    this.#measurements = new Measurements(actions.driver, (stats) => this.#showStats(stats));
    this.rebuild();
    this.update();
  }

  get #isOpen() {
    return this.#slots.code.open && this.#slots.code.parentNode !== null;
  }

  /** The view has been laid out again. */
  rebuild() {
    const { figure, lesson: named } = this.#driver.session;
    const lesson = figure ? (figure.subject?.() ?? named) : '';
    // That lesson is about the code.
    if (named === 'descriptor' && this.#lesson !== lesson) this.#slots.code.open = true;
    this.#lesson = lesson;
    const { text } = this.#driver.view;
    this.#slots.text.textContent = text.has(`lesson.${named}.text`) ? text.of(`lesson.${named}.text`) : '';
    // An experiment may change the subject, and must go on saying what to look for.
    if (figure && (this.#experiments?.lesson !== named || this.#experiments.text.language !== text.language || !this.#experiments.isWorded)) {
      this.#experiments = new Experiments(figure, named, text, this.#actions);
      this.#slots.experiments.replaceChildren(...this.#experiments.parts);
    }
    this.#panels?.close();
    this.#comparison = this.#panels = undefined;
    this.#slots.comparison.hidden = this.#slots.facts.hidden = true;
    this.fill();
  }

  update() {
    const { view, session } = this.#driver;
    this.#measurements.invalidate(view.text, this.#isOpen);
    this.#inspector?.update();
    this.#comparison?.discard();
    this.#panels?.update();
    this.#slots.facts.ariaBusy = this.#slots.facts.hidden ? null : 'true';
    this.#labels?.remove();
    this.#labels = this.#hasCourse ? labelsLayer(view.text, session.figure?.labels?.() ?? []) : undefined;
    if (this.#labels) view.stage.root.querySelector('.legend')?.before(this.#labels);
  }

  onSighting() {
    this.#measurements.schedule();
  }

  /** Time has moved on. */
  advance() {
    this.#panels?.advance();
  }

  /** The settings are being reset. */
  revert() {
    this.#experiments?.mark();
    this.#panels?.revert();
  }

  /** @param {FileSystemEntry[]} entries */
  async openFolder(entries) {
    this.#actions.load(await this.#driver.view.stage.waitFor(filesIn(entries)));
  }

  share() {
    openShareDialog(this.#lab, this.#driver);
  }

  /** Makes the parts that need the course's wasm, if any is wanted. */
  async fill() {
    const revision = ++this.#revision;
    const [lab, driver, { comparison, code }] = [this.#lab, this.#driver, this.#slots];
    this.#inspector?.close();
    this.#inspector = undefined;
    if (!this.#lesson || (driver.session.lesson === 'overview' && !this.#isOpen)) return;
    try {
      const compares = await driver.useCourse((figure) => figure.hasComparison());
      if (revision !== this.#revision) return;
      this.#hasCourse = true;
      const { text } = driver.view;
      if (compares && comparison.parentNode && !this.#comparison) {
        this.#comparison = new Comparison(lab, text, this.#lesson);
        comparison.replaceChildren(this.#comparison.root);
        comparison.hidden = false;
      }
      this.#panels ??= new LessonPanels(driver.session.lesson, { lab, driver, actions: this.#actions }, this.#slots);
      if (this.#isOpen) {
        this.#inspector = new Inspector(lab, text, this.#lesson, driver);
        code.append(this.#inspector.root);
      }
      driver.view.refresh();
    } catch (cause) {
      if (revision === this.#revision) driver.view.messages.showError('inspector', message('inspect.failed', { reason: driver.error(cause).message }), () => this.fill());
    }
  }

  /** @param {Stats} stats */
  async #showStats(stats) {
    const { facts: slot } = this.#slots;
    this.#inspector?.showStats(stats);
    this.#panels?.showStats(stats);
    if (!this.#hasCourse || !slot.parentNode) return;
    const revision = this.#revision;
    // The element shows any failure itself.
    const facts = await this.#lab.facts().catch(() => undefined);
    if (!facts || revision !== this.#revision) return;
    slot.replaceChildren(factsTable(this.#driver.view.text, facts));
    slot.hidden = !facts.rows.length && !facts.notes.length;
    slot.ariaBusy = null;
  }
}
