// The panels that only some lessons have.
import { listingsPanel } from '../compare/listings.js';
import { picturesPanel } from '../compare/pictures.js';
import { benchmarkPanel, featuresPanel } from '../compare/results.js';
import { constantsPanel } from './constants.js';
import { editorPanel } from './editor.js';
import { pointerPanel, vertexPanel } from './probe.js';
import { signaturesPanel } from './signatures.js';
import { adviserPanel, changePanel, compilesPanel, sweepPanel, switchesPanel } from './variants.js';

/** @import { Driver } from '../driver.js' */
/** @import { PipelineLab } from '../element.js' */
/** @import { Text } from '../text.js' */
/** @import { Stats } from '../types.js' */
/** @import { Actions } from '../ui/view.js' */

/** @typedef {{ lab: PipelineLab, driver: Driver, actions: Actions, text: Text, closed: AbortSignal }} Context */
/**
 * @typedef {object} Panel
 * @property {HTMLElement} root
 * @property {() => unknown} [update] The settings or the problems may have changed.
 * @property {() => unknown} [advance] Time has moved on.
 * @property {() => void} [revert] The settings are being reset.
 * @property {(stats: Stats) => void} [showStats]
 */

/** @type {Record<string, ((context: Context) => Panel)[]>} */
const PANELS = {
  overrides: [constantsPanel],
  variants: [switchesPanel, sweepPanel, changePanel, compilesPanel, adviserPanel],
  stages: [vertexPanel, signaturesPanel],
  interpolation: [pointerPanel],
  compute: [pointerPanel, signaturesPanel],
  compare: [listingsPanel, featuresPanel, benchmarkPanel],
};

export class LessonPanels {
  #closed = new AbortController();
  /** @type {Panel[]} */
  #panels = [];
  #driver;

  /**
   * @param {string} lesson
   * @param {Omit<Context, 'text' | 'closed'>} owner
   * @param {{ editor: HTMLElement, panel: HTMLElement }} slots Only those that are in the page are filled.
   */
  constructor(lesson, owner, slots) {
    this.#driver = owner.driver;
    const context = { ...owner, text: owner.driver.view.text, closed: this.#closed.signal };
    /** @type {(slot: HTMLElement, makers: (typeof PANELS)[string]) => void} */
    const fill = (slot, makers) => {
      const panels = slot.parentNode ? makers.map((make) => make(context)) : [];
      slot.append(...panels.map(({ root }) => root));
      this.#panels.push(...panels);
    };
    fill(slots.editor, [editorPanel]);
    fill(slots.panel, PANELS[lesson] ?? []);
    if (lesson === 'compare') this.#panels.push(picturesPanel(context));
  }

  update() {
    if (this.#driver.session.figure) for (const panel of this.#panels) panel.update?.();
  }

  advance() {
    for (const panel of this.#panels) panel.advance?.();
  }

  revert() {
    for (const panel of this.#panels) panel.revert?.();
  }

  /** @param {Stats} stats */
  showStats(stats) {
    for (const panel of this.#panels) panel.showStats?.(stats);
  }

  close() {
    this.#closed.abort();
    for (const { root } of this.#panels) root.remove();
  }
}
