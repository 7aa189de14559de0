// What stands where around the picture. One column is always in sight, and the other parts take turns in the tabs.
// layout.css gives them their places at each width.
import { make } from './dom.js';
import { Tabs } from './tabs.js';

/** @import { Text } from '../base/text.js' */
/** @import { LessonOutline } from '../base/types.js' */

/**
 * What the attributes ask for.
 * @typedef {object} Wanted
 * @property {LessonOutline} [lesson] Without one, there is only the picture.
 * @property {Text} text
 * @property {HTMLElement} [controls]
 * @property {string[]} panels
 * @property {boolean} hasEditor
 * @property {boolean} hasDiagnosis
 * @property {boolean} hasTask It takes the readout's place.
 */

export class Layout {
  /** Where the panels go. Those that the attributes leave out have no parent. */
  slots = {
    editor: make('div', { className: 'editor', part: 'editor' }),
    diagnosis: make('div', { className: 'hidden-draws', part: 'diagnosis', ariaLive: 'polite' }),
    text: make('p', { className: 'text', part: 'text' }),
    experiments: make('div', { className: 'experiments', part: 'experiments' }),
    facts: make('div', { hidden: true }),
    panel: make('div', { className: 'panel' }),
    totals: make('div', { className: 'totals', part: 'stats' }),
    strip: make('ol', { className: 'strip', part: 'passes' }),
    code: make('div', { part: 'code' }),
    pixel: make('div'),
    task: make('div', { className: 'task', part: 'task' }),
    comparing: make('div', { className: 'comparing bar' }),
  };
  /** The page's own content, which stays in sight with the picture. */
  readout = make('slot', { name: 'readout' });

  #frame;
  #picture;
  #pinned = make('div', { className: 'pinned', hidden: true }, this.readout);
  tabs;
  /** @type {Set<string | undefined>} The panes that the reader has had in view in this lesson. */
  #visited = new Set();
  /** @type {string | undefined} */
  #lessonId;

  /**
   * @param {HTMLElement} frame
   * @param {HTMLElement} picture
   * @param {() => void} onPane Another pane has come into view.
   */
  constructor(frame, picture, onPane) {
    this.#frame = frame;
    this.#picture = picture;
    this.tabs = new Tabs(() => {
      const isNew = !this.#visited.has(this.tabs.current);
      this.#visited.add(this.tabs.current);
      if (isNew) onPane();
    });
    frame.append(picture, this.#pinned);
  }

  get hasReadout() {
    return this.readout.assignedElements().length > 0;
  }

  /** @param {string} [name] Without one, the panes fold away where there is no room for them. */
  showPane(name) {
    if (name) this.tabs.show(name);
    else this.tabs.fold(true);
  }

  /** @param {HTMLElement} slot Filling one takes the GPU's time, so some wait until the reader asks for them. */
  isOnShow(slot) {
    const pane = slot.closest('[data-pane]')?.getAttribute('data-pane');
    if (!pane) return slot.isConnected;
    if (pane === 'code' || pane === 'pixel')
      return slot.isConnected && (this.#visited.has('code') || this.#visited.has('pixel'));
    return slot.isConnected && (!this.hasReadout || pane === 'editor' || this.#visited.has(pane));
  }

  /** @param {Wanted} wanted */
  arrange(wanted) {
    const [{ lesson, text, controls, panels, hasEditor, hasDiagnosis, hasTask }, { slots }] = [wanted, this];
    const hasReadout = this.hasReadout && !hasTask;
    // These two stay where they are, so that the canvas keeps the focus and the slot its content.
    for (const part of [...this.#frame.children]) if (part !== this.#picture && part !== this.#pinned) part.remove();
    for (const part of [...this.#pinned.children]) if (part !== this.readout) part.remove();

    const panes = lesson ? this.#panes(wanted) : [];
    const isTabbed = panes.length > 1 || (panes.length === 1 && (hasEditor || hasReadout || hasTask));
    slots.comparing.remove();
    if (hasTask) this.#picture.querySelector('.toolbar')?.before(slots.comparing);
    if (hasTask) this.#pinned.append(slots.task);
    if (controls && !panes.some(({ name }) => name === 'controls')) this.#pinned.append(controls);
    this.#pinned.hidden = !hasReadout && !controls;
    slots.text.textContent = text.find(`lesson.${lesson?.id}.text`) ?? '';
    if (lesson) {
      if (panels.includes('experiments')) this.#pinned.before(slots.experiments);
      if (hasDiagnosis) this.#frame.append(slots.diagnosis);
      this.#frame.append(...(isTabbed ? [this.tabs.root] : panes.flatMap(({ content }) => content)));
      if (panels.includes('text')) this.#frame.append(slots.text);
    }
    // Only once they are in the page can they scroll to the current pane.
    this.#fillTabs(isTabbed ? panes : [], wanted);
    const classes = {
      'has-tabs': isTabbed,
      'has-readout': hasReadout,
      'has-task': hasTask,
      // Beside a page's text there is room for one editor under the picture, but not for two.
      'has-editor': hasEditor && !lesson?.picturePanel && (!hasReadout || Boolean(lesson?.hasFrame)),
    };
    for (const [name, isOn] of Object.entries(classes)) this.#frame.classList.toggle(name, isOn);
  }

  /** @param {Wanted} wanted */
  #panes({ text, controls, panels, hasEditor, hasTask }) {
    const { slots } = this;
    const contents = {
      editor: hasEditor && [slots.editor],
      // A task's controls are never in another tab than its editor.
      controls: (hasTask ? !hasEditor : this.hasReadout) && controls && [controls],
      stats: panels.includes('stats') && [slots.panel, slots.facts, slots.totals],
      passes: panels.includes('passes') && [slots.strip],
      code: panels.includes('code') && [slots.code],
      pixel: panels.includes('code') && [slots.pixel],
    };
    return Object.entries(contents).flatMap(([name, content]) =>
      content ? [{ name, title: text.of(`tab.${name}`), content }] : [],
    );
  }

  /** @type {(panes: import('./tabs.js').Pane[], wanted: Wanted) => void} A new lesson opens on what it is about. */
  #fillTabs(panes, { lesson, hasTask }) {
    const isSameLesson = `${lesson?.id} ${hasTask}` === this.#lessonId;
    this.#lessonId = `${lesson?.id} ${hasTask}`;
    if (!isSameLesson) this.#visited.clear();
    const preferred = [
      isSameLesson && this.tabs.current,
      'editor',
      'controls',
      lesson?.isAboutCode && 'code',
      !lesson?.panels.length && 'passes',
    ];
    const names = panes.map(({ name }) => name);
    const current = preferred.find((name) => name && names.includes(name)) || names[0];
    this.#visited.add(current);
    this.tabs.fill(panes, current);
    if (!isSameLesson) this.tabs.fold(true);
  }
}
