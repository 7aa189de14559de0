// Holds the parts that load late: the inspector, which costs nothing while it is closed, and a lesson's labels, facts
// and comparison.
import { make } from './dom.js';

/** @import { PipelineLab } from '../element.js' */
/** @import { Text } from '../text.js' */
/** @import { Label, Stats } from '../types.js' */
/** @import { Stage } from './stage.js' */

/** @type {Promise<typeof import('../inspector.js')> | undefined} */
let loading;

/** @param {CSSStyleSheet} sheet The figures' own, which takes the inspector's rules too. */
function loadInspector(sheet) {
  loading ??= import('../inspector.js').then(async (module) => {
    sheet.replaceSync([...sheet.cssRules].map((rule) => rule.cssText).join('') + (await module.loadInspectorStyles()));
    return module;
  });
  loading.catch(() => (loading = undefined));
  return loading;
}

/**
 * @typedef {object} Owner
 * @property {PipelineLab} lab
 * @property {Stage} stage
 * @property {() => Promise<CSSStyleSheet>} prepare Loads the course's wasm and text.
 * @property {() => Text} text
 * @property {() => Label[]} labels
 * @property {() => void} onLoaded
 * @property {(cause: unknown) => void} onFailure
 */

export class Drawer {
  #summary = make('summary');
  root = make('details', { className: 'drawer', part: 'code', ontoggle: () => this.#fill() }, this.#summary);
  comparison = make('div', { hidden: true });
  facts = make('div', { hidden: true });

  #owner;
  #lesson = '';
  #compares = false;
  #revision = 0;
  /** @type {typeof import('../inspector.js') | undefined} */
  #module;
  /** @type {HTMLElement | undefined} */
  #labels;
  /** @type {import('../inspector.js').Inspector | undefined} */
  #inspector;
  /** @type {import('../inspector.js').Comparison | undefined} */
  #comparison;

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
    this.#summary.textContent = this.#owner.text().of('inspect');
    this.#comparison = undefined;
    this.comparison.hidden = this.facts.hidden = true;
    this.#fill();
  }

  update() {
    this.#inspector?.update();
    this.#comparison?.discard();
    this.facts.ariaBusy = this.facts.hidden ? null : 'true';
    this.#labels?.remove();
    this.#labels = this.#module?.labelsLayer(this.#owner.text(), this.#owner.labels());
    if (this.#labels) this.#owner.stage.root.querySelector('.legend')?.before(this.#labels);
  }

  /** @param {Stats} stats */
  async showStats(stats) {
    this.#inspector?.showStats(stats);
    if (!this.#module || !this.facts.parentNode) return;
    const revision = this.#revision;
    // The element shows any failure itself.
    const facts = await this.#owner.lab.facts().catch(() => undefined);
    if (!facts || revision !== this.#revision) return;
    this.facts.replaceChildren(this.#module.factsTable(this.#owner.text(), facts));
    this.facts.hidden = !facts.rows.length && !facts.notes.length;
    this.facts.ariaBusy = null;
  }

  async #fill() {
    const revision = ++this.#revision;
    this.#inspector?.close();
    this.#inspector = undefined;
    if (!this.#lesson || (this.#lesson === 'overview' && !this.isOpen)) return;
    const { lab, stage, prepare, text, onLoaded, onFailure } = this.#owner;
    try {
      const { Inspector, Comparison } = (this.#module = await loadInspector(await prepare()));
      if (revision !== this.#revision) return;
      if (this.#compares && !this.#comparison) {
        this.#comparison = new Comparison(lab, text(), this.#lesson);
        this.comparison.replaceChildren(this.#comparison.root);
        this.comparison.hidden = false;
      }
      if (this.isOpen) {
        this.#inspector = new Inspector(lab, text(), this.#lesson, stage);
        this.root.append(this.#inspector.root);
      }
      onLoaded();
    } catch (cause) {
      onFailure(cause);
    }
  }
}
