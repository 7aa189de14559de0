// Fills the view's slots. A lesson names the panels that it wants, and each is made afresh when the layout changes.
import { decisionPanel } from './compare/decision.js';
import { listingsPanel } from './compare/listings.js';
import { picturesPanel } from './compare/pictures.js';
import { benchmarkPanel, featuresPanel } from './compare/results.js';
import { editorPanel } from './editor/editor.js';
import { hiddenDrawsPanel } from './inspector/diagnosis.js';
import { inspectorPanel } from './inspector/inspector.js';
import { pixelPanel } from './inspector/pixel.js';
import { stripPanel, totalsPanel } from './inspector/strip.js';
import { experimentsPanel, factsPanel, labelsPanel } from './lessons/aids.js';
import { bytesPanel } from './lessons/bytes.js';
import { comparisonPanel } from './lessons/comparison.js';
import { constantsPanel } from './lessons/constants.js';
import { equationPanel } from './lessons/equation.js';
import { cornersPanel } from './lessons/corners.js';
import { pointerPanel, vertexPanel } from './lessons/probe.js';
import { signaturesPanel } from './lessons/signatures.js';
import { adviserPanel, changePanel, compilesPanel, sweepPanel, switchesPanel } from './lessons/variants.js';
import { wiringPanel } from './lessons/wiring.js';
import { openShareDialog } from './share/dialog.js';
import { followMaking } from './share/making.js';
import { check } from './task/checking.js';
import { taskPanel } from './task/panel.js';
import { targetPanel } from './task/target.js';

/** @import { Text } from '../base/text.js' */
/** @import { Handle, LessonOutline, Stats, TextKey } from '../base/types.js' */
/** @import { Stage } from '../ui/stage.js' */
/** @import { View } from '../ui/view.js' */

/** @typedef {{ figure: Handle, lesson: LessonOutline, stage: Stage, text: Text, slot: HTMLElement, closed: AbortSignal, textKeys: TextKey[], measure: Handle['measure'], showPane: (name: string) => void }} Context */
/**
 * @typedef {object} Panel
 * @property {HTMLElement[]} parts What goes in its slot.
 * @property {boolean} [takesClicks] It answers a click on the picture.
 * @property {() => unknown} [update] The picture or the problems may have changed.
 * @property {() => unknown} [showPlayback] Time has moved on.
 * @property {() => void} [reset] The settings have been reset.
 * @property {() => unknown} [atRest] The settings have come to rest.
 * @property {(stats: Stats) => unknown} [showStats] The settings have come to rest, and a frame has been measured.
 * @property {Record<string, (options: any) => Promise<unknown>>} [measurements] Those that it runs for `measure`.
 */
/** @typedef {(context: Context) => Panel} MakePanel */

/** @type {Record<string, MakePanel>} By the names that lessons use. */
const PANELS = {
  adviser: adviserPanel,
  benchmark: benchmarkPanel,
  bytes: bytesPanel,
  change: changePanel,
  comparison: comparisonPanel,
  compiles: compilesPanel,
  constants: constantsPanel,
  corners: cornersPanel,
  decision: decisionPanel,
  equation: equationPanel,
  features: featuresPanel,
  listings: listingsPanel,
  pictures: picturesPanel,
  pointer: pointerPanel,
  signatures: signaturesPanel,
  sweep: sweepPanel,
  switches: switchesPanel,
  vertex: vertexPanel,
  wiring: wiringPanel,
};

/** How long the settings must rest before a frame is measured. */
const REST_MS = 350;
/** Longer than a pause between words, since the next edit would wait for the measurement's frames. */
const TYPING_REST_MS = 1000;

export class Panels {
  #figure;
  #view;
  /** @type {Map<MakePanel, { panel: Panel, close: AbortController }>} */
  #open = new Map();
  /** What the panels last saw of the figure. `measured` is the revision that their stats are of. */
  #seen = { revision: -1, resets: -1, finishedMeasurements: -1, measured: -1 };
  #timer = 0;

  /**
   * @param {Handle} figure
   * @param {View} view
   */
  constructor(figure, view) {
    this.#figure = figure;
    this.#view = view;
    this.rebuild();
  }

  get #panels() {
    return [...this.#open.values()].map(({ panel }) => panel);
  }

  rebuild() {
    for (const { close } of this.#open.values()) close.abort();
    this.#open.clear();
    followMaking(this.#figure);
    this.fillSlots();
  }

  /** Opens the panels whose slots are on show, and closes the others. An open editor keeps a removed element alive. */
  fillSlots() {
    const [figure, { lesson, text }, { layout, stage, textKeys }] = [this.#figure, this.#figure, this.#view];
    if (!lesson) return;
    const { slots } = layout;
    /** @type {[HTMLElement, (MakePanel | undefined)[]][]} */
    const contents = [
      [stage.root, [labelsPanel, PANELS[lesson.picturePanel ?? lesson.overlay ?? '']]],
      [slots.task, [taskPanel]],
      [slots.comparing, [targetPanel]],
      [slots.editor, [editorPanel]],
      [slots.diagnosis, [hiddenDrawsPanel]],
      [slots.experiments, [experimentsPanel]],
      [slots.facts, [factsPanel]],
      [slots.panel, lesson.panels.map((name) => PANELS[name])],
      [slots.code, [inspectorPanel]],
      [slots.pixel, [pixelPanel]],
      [slots.strip, [stripPanel]],
      [slots.totals, [totalsPanel]],
    ];
    const wanted = new Map(
      contents.flatMap(([slot, makers]) =>
        makers.flatMap((make) => (make && layout.isOnShow(slot) ? [[make, slot]] : [])),
      ),
    );
    for (const [make, { close }] of this.#open) if (!wanted.has(make) && this.#open.delete(make)) close.abort();
    for (const [make, slot] of wanted) {
      if (this.#open.has(make)) continue;
      const close = new AbortController();
      const [measure, showPane] = [this.measure.bind(this), this.#showPane.bind(this)];
      const panel = make({ figure, lesson, stage, text, slot, closed: close.signal, textKeys, measure, showPane });
      slot.append(...panel.parts);
      close.signal.addEventListener('abort', () => panel.parts.forEach((part) => part.remove()));
      this.#open.set(make, { panel, close });
    }
    this.#seen = { revision: -1, resets: figure.status.resets, finishedMeasurements: -1, measured: -1 };
    this.#view.update();
  }

  /** @param {Handle['status']} status */
  update({ revision, resets, finishedMeasurements, isVisible }) {
    const seen = this.#seen;
    if (resets !== seen.resets) for (const panel of this.#panels) panel.reset?.();
    if (revision !== seen.revision || finishedMeasurements !== seen.finishedMeasurements)
      for (const panel of this.#panels) panel.update?.();
    // The panels that were just updated wait for their stats again.
    if (finishedMeasurements !== seen.finishedMeasurements) seen.measured = -1;
    if (revision !== seen.revision) {
      clearTimeout(this.#timer);
      this.#timer = 0;
    }
    Object.assign(seen, { revision, resets, finishedMeasurements });
    const awaitsRest = this.#panels.some((panel) => panel.showStats || panel.atRest);
    const rest = this.#view.layout.slots.editor.matches(':focus-within') ? TYPING_REST_MS : REST_MS;
    if (awaitsRest && isVisible && seen.measured !== revision)
      this.#timer ||= window.setTimeout(() => this.#measureFrame(), rest);
  }

  /** @param {string} name For a click on the picture, which a lesson's own panel in view may be answering. */
  #showPane(name) {
    const { layout } = this.#view;
    if (layout.tabs.current !== 'stats' || !this.#panels.some((panel) => panel.takesClicks)) layout.showPane(name);
  }

  showPlayback() {
    for (const panel of this.#panels) panel.showPlayback?.();
  }

  async check() {
    const verdict = await check(this.#figure).catch((cause) => Promise.reject(this.#figure.text.error(cause)));
    this.#open.get(taskPanel)?.panel.update?.();
    return verdict;
  }

  share() {
    openShareDialog(this.#figure, this.#view.stage);
  }

  /** @type {Handle['measure']} */
  async measure(name, options = {}) {
    const run = this.#panels.find((panel) => panel.measurements?.[name])?.measurements?.[name];
    return (run?.(options) ?? this.#figure.measure(name, options)).catch((cause) =>
      Promise.reject(this.#figure.text.error(cause)),
    );
  }

  async #measureFrame() {
    const [figure, seen, { revision }] = [this.#figure, this.#seen, this.#seen];
    const isCurrent = () => seen === this.#seen && revision === seen.revision;
    this.#timer = 0;
    if (!figure.status.isVisible) return;
    seen.measured = revision;
    await figure.atRest();
    if (!isCurrent()) return;
    try {
      const stats = this.#panels.some((panel) => panel.showStats) && (await figure.counted('stats'));
      if (stats && isCurrent()) await Promise.all(this.#panels.map((panel) => panel.showStats?.(stats)));
      if (isCurrent()) for (const panel of this.#panels) panel.atRest?.();
      figure.report('stats', undefined);
    } catch (cause) {
      // A figure that has failed says why by itself.
      if (isCurrent() && figure.status.state !== 'failed') figure.report('stats', cause);
    }
  }
}
