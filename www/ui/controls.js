// The controls, drawn from the lesson's schema.
import { message } from '../failure.js';
import { button, make } from './dom.js';
import { widgetFor } from './widgets.js';

/** @import { Text } from '../text.js' */
/** @import { Control, Figure, Settings } from '../types.js' */
/** @import { Actions } from './view.js' */
/** @import { Widget } from './widgets.js' */

export class Controls {
  root = make('div', { className: 'controls', part: 'controls' });
  /** Names in the `controls` attribute that are not settings of the lesson. */
  notices;

  /** @type {Map<string, Widget>} */
  #widgets = new Map();
  /** @type {Map<string, string>} What each widget shows, as JSON. */
  #shown = new Map();

  /**
   * @param {string} choice The `controls` attribute: `full`, `compact`, or keys.
   * @param {Figure} figure
   * @param {Text} text
   * @param {Actions} actions
   */
  constructor(choice, figure, text, actions) {
    /** @type {Control[]} */
    const all = figure.controls();
    const schema = figure.schema();
    const keys = choice === 'full' || choice === 'compact' ? undefined : choice.split(/\s+/);
    const unknown = keys?.filter((key) => !Object.hasOwn(schema, key)) ?? [];
    this.notices = unknown.map((key) => message('setting.unknown', { key, known: Object.keys(schema) }));

    const build = (/** @type {Control} */ control) => {
      const { key } = control;
      const set = (/** @type {Settings[string]} */ value) => actions.change((current) => current.set({ [key]: value }));
      const widget = widgetFor({ ...control, schema: schema[key], label: text.of(`label.${key}`), text, set });
      this.#widgets.set(key, widget);
      return widget.root;
    };
    const first = keys?.flatMap((key) => all.filter((control) => control.key === key)) ?? all.filter((it) => it.featured);
    this.root.append(...first.map(build));
    if (choice === 'full') {
      const rest = all.filter((control) => !control.featured);
      this.root.append(make('details', {}, make('summary', {}, text.of('controls.more')), ...rest.map(build)));
    }
  }

  /** @param {Settings} settings */
  show(settings) {
    for (const [key, widget] of this.#widgets) {
      const json = JSON.stringify(settings[key]);
      if (json !== this.#shown.get(key)) widget.show(settings[key]);
      this.#shown.set(key, json);
    }
  }
}

/** The buttons under the picture. */
export class Toolbar {
  root;
  #play;
  #text;

  /**
   * @param {{ backend: string, opensModels: boolean }} options
   * @param {Text} text
   * @param {Actions} actions
   */
  constructor({ backend, opensModels }, text, actions) {
    this.#text = text;
    this.#play = button('', () => actions.change((figure) => figure.set({ playing: !figure.get().playing })));
    const picker = make('input', { type: 'file', multiple: true, hidden: true });
    picker.onchange = () => {
      if (picker.files?.length) actions.load([...picker.files]);
      // Otherwise choosing the same file again, once it is mended, would do nothing.
      picker.value = '';
    };
    const open = button(text.of('open'), () => picker.click());
    open.title = text.of('open.hint');
    const name = make('span', { className: 'backend' }, backend === 'webgpu' ? 'WebGPU' : 'WebGL2');
    const reset = button(text.of('reset'), actions.reset);
    this.root = make('div', { className: 'toolbar' }, this.#play, reset, opensModels && open, opensModels && picker, name);
  }

  /**
   * @param {Settings} settings
   * @param {boolean} canMove
   */
  show({ playing }, canMove) {
    this.#play.hidden = !canMove;
    this.#play.textContent = this.#text.of(playing ? 'pause' : 'play');
  }
}
