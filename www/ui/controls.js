// The controls, drawn from the lesson's schema.
import { message } from '../failure.js';
import { make } from './dom.js';
import { widgetFor } from './widgets.js';

/** @import { Text } from '../text.js' */
/** @import { Control, Figure, Settings } from '../types.js' */
/** @import { Actions } from './view.js' */
/** @import { Widget } from './widgets.js' */

const BLOCKS = ['vertex.buffers', 'depthStencil', 'fragment', 'fragment.targets[0].blend'];

/** @type {(key: string, short: boolean) => string} A zero-width space lets a long path wrap at its dots. */
const fieldName = (key, short) => (short ? key.replace(/^\w+\.(\w+\[0\]\.)?/, '') : key).replaceAll('.', '.\u200b');

export class Controls {
  root = make('div', { className: 'controls', part: 'controls' });
  /** Names in the `controls` attribute that are not settings of the lesson. */
  notices;
  hasEditor;

  /** @type {Map<string, Widget & { scenes: string[] }>} */
  #widgets = new Map();
  /** @type {Map<string, string>} What each widget shows, as JSON. */
  #shown = new Map();

  /**
   * @param {string} choice The `controls` attribute: `full`, `compact`, or keys.
   * @param {Figure} figure
   * @param {Text} text
   * @param {Pick<Actions, 'change'>} actions
   */
  constructor(choice, figure, text, actions) {
    /** @type {Control[]} */
    const declared = figure.controls();
    const schema = figure.schema();
    const keys = choice === 'full' || choice === 'compact' ? undefined : choice.split(/\s+/);
    // The editor and the lesson's own panel offer the rest.
    const all = declared.filter(({ key, offer }) => key !== 'shader' && (keys || offer.widget !== 'apart'));
    this.hasEditor = 'shader' in schema && (keys?.includes('shader') ?? true);
    const sectioned = choice === 'full' && all.some((control) => control.section);
    const unknown = keys?.filter((key) => !Object.hasOwn(schema, key)) ?? [];
    this.notices = unknown.map((key) => message('setting.unknown', { key, known: Object.keys(schema) }));

    const build = (/** @type {Control} */ control) => {
      const { key } = control;
      const set = (/** @type {Settings[string]} */ value) => actions.change((current) => current.set({ [key]: value }));
      // In a section, a descriptor field goes by its own name, which is not translated.
      const isField = (sectioned && control.section !== null) || !text.has(`label.${key}`);
      const label = isField ? fieldName(key, sectioned) : text.of(`label.${key}`);
      const widget = widgetFor({ ...control, schema: schema[key], label, text, set, change: actions.change });
      widget.root.classList.toggle('field', isField);
      this.#widgets.set(key, { ...widget, scenes: control.scenes });
      return widget.root;
    };
    /** @type {(title: string, controls: Control[], properties?: Record<string, unknown>) => HTMLElement} */
    const fold = (title, controls, properties) => make('details', properties, make('summary', {}, title), ...controls.map(build));

    let rest = all.filter((control) => !control.featured);
    if (sectioned) {
      const isFirst = (/** @type {Control} */ { key }) => /^(subject|compare\.)/.test(key);
      this.root.append(...all.filter(isFirst).map(build));
      for (const [section, controls] of Map.groupBy(all, (control) => control.section)) {
        if (section) this.root.append(fold(section, controls, { className: 'section', open: section === 'primitive' }));
        else rest = controls.filter((control) => !isFirst(control));
      }
    } else {
      const first = keys?.flatMap((key) => all.filter((control) => control.key === key)) ?? all.filter((it) => it.featured);
      this.root.append(...first.map(build));
    }
    if (choice === 'full' && rest.length) this.root.append(fold(text.of('controls.more'), rest));
    this.root.classList.toggle('sectioned', sectioned);
  }

  forget() {
    this.#shown.clear();
  }

  /** @param {string[]} keys Those at fault. */
  blame(keys) {
    for (const [key, { root }] of this.#widgets) {
      root.classList.toggle('at-fault', keys.includes(key));
      root.querySelector('[name]')?.setAttribute('aria-invalid', `${keys.includes(key)}`);
    }
  }

  /**
   * @param {Settings} settings
   * @param {boolean} [hasModel]
   */
  show(settings, hasModel) {
    for (const [key, widget] of this.#widgets) {
      const json = JSON.stringify(settings[key]);
      if (json !== this.#shown.get(key)) widget.show(settings[key]);
      this.#shown.set(key, json);
      const isInAbsentBlock = BLOCKS.some((block) => settings[block] === false && key !== block && key.startsWith(block));
      const isIdle = key === 'compare.wipe' && settings['compare.layout'] !== 'wipe';
      widget.root.hidden = isInAbsentBlock || isIdle || (widget.scenes.length > 0 && !widget.scenes.some((it) => it === settings.scene || (it === 'model' && hasModel)));
    }
  }
}
