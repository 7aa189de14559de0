// The controls, drawn from the lesson's declarations.
import { ignore } from '../base/message.js';
import { make } from './dom.js';
import { widgetFor } from './widgets.js';

/** @import { Text } from '../base/text.js' */
/** @import { Control, Handle } from '../base/types.js' */
/** @import { Widget } from './widgets.js' */

/** @type {(key: string, short: boolean) => string} A zero-width space lets a long path wrap at its dots. */
const fieldName = (key, short) => (short ? key.replace(/^\w+\.(\w+\[0\]\.)?/, '') : key).replaceAll('.', '.\u200b');

/** @type {(text: Text, control: Pick<Control, 'textKey' | 'schema'>) => string | undefined} The lab's, or a frame's own. */
export const labelOf = (text, { textKey, schema }) => text.find(`label.${textKey}`) ?? (schema.label || undefined);

export class Controls {
  root = make('div', { className: 'controls', part: 'controls' });

  #figure;
  #choice;
  /** @type {Control[] | undefined} Those that the widgets were made for. A frame's come and go as it is edited. */
  #declared;
  /** @type {Map<string, Widget & { json?: string }>} Each with the value that it shows. */
  #widgets = new Map();

  /**
   * @param {Handle} figure
   * @param {'full' | 'compact' | string[]} choice All of them, the few that matter most, or those of some keys.
   */
  constructor(figure, choice) {
    this.#figure = figure;
    this.#choice = choice;
  }

  /** Makes the widgets afresh if the declarations have changed. The focus and an open fold stay as they were. */
  #followDeclarations() {
    const declared = this.#figure.lesson?.controls;
    if (declared === this.#declared) return;
    this.#declared = declared;
    const focused = this.root.querySelector(':focus')?.getAttribute('name');
    const wasOpen = this.root.querySelector('.more[open]');
    this.root.replaceChildren();
    this.#widgets.clear();
    this.#fill(declared ?? []);
    if (wasOpen) this.root.querySelector('.more')?.setAttribute('open', '');
    if (focused)
      /** @type {HTMLElement | null} */ (this.root.querySelector(`[name="${CSS.escape(focused)}"]`))?.focus();
  }

  /** @param {Control[]} declared */
  #fill(declared) {
    const [figure, choice] = [this.#figure, this.#choice];
    // Text has an editor of its own.
    const isUnaskedCure = (/** @type {string} */ key) =>
      figure.attribute('hints') === 'off' && !Array.isArray(choice) && figure.lesson?.cures.includes(key);
    const all = declared.filter(({ key, schema }) => schema.type !== 'text' && !isUnaskedCure(key));
    const offered = all.filter(({ offer }) => offer.widget !== 'apart');
    const hasSections = choice === 'full' && offered.some(({ section }) => section);
    const build = (/** @type {Control} */ control) => this.#build(control, hasSections);
    /** @type {(title: string, controls: Control[], properties?: Record<string, unknown>) => HTMLElement} */
    const fold = (title, controls, properties) =>
      make('details', properties, make('summary', {}, title), ...controls.map(build));

    const isFirst = (/** @type {Control} */ control) => (hasSections ? !control.isOfSubject : control.featured);
    const first = Array.isArray(choice)
      ? choice.flatMap((key) => all.filter((it) => it.key === key))
      : offered.filter(isFirst);
    // A student who may write the frame may also set its controls.
    if (figure.status.task?.editable.includes('frame')) first.push(...offered.filter(({ isOfFrame }) => isOfFrame));
    this.root.append(...first.map(build));
    this.root.classList.toggle('sectioned', hasSections);
    if (choice !== 'full') return;
    const others = Map.groupBy(
      offered.filter((it) => !isFirst(it)),
      ({ section }) => section,
    );
    for (const [section, controls] of others) {
      if (section) this.root.append(fold(section, controls, { className: 'section', open: section === 'primitive' }));
    }
    if (others.has(null))
      this.root.append(fold(figure.text.of('controls.more'), others.get(null) ?? [], { className: 'more' }));
  }

  /** @type {(control: Control, hasSections: boolean) => HTMLElement} */
  #build(control, hasSections) {
    const [{ key, section }, figure, { text }] = [control, this.#figure, this.#figure];
    // In a section, a descriptor field goes by its own name, which is not translated.
    const label = hasSections && section ? undefined : labelOf(text, control);
    const widget = widgetFor({
      ...control,
      figure,
      text,
      label: label ?? fieldName(key, hasSections || control.isOfFrame),
      // A value that is refused leaves its box, and the figure says why.
      set: (value) =>
        figure
          .set({ [key]: value })
          .catch(() => widget.show(figure.get()[key]))
          .catch(ignore),
    });
    widget.root.classList.toggle('field', !label);
    this.#widgets.set(key, widget);
    return widget.root;
  }

  showValues() {
    this.#followDeclarations();
    const settings = this.#figure.get();
    for (const [key, widget] of this.#widgets) {
      const json = JSON.stringify(settings[key]);
      if (json !== widget.json) widget.show(settings[key]);
      widget.json = json;
    }
  }

  update() {
    const { idleKeys } = this.#figure.annotations;
    const atFault = this.#figure.status.problems?.flatMap(({ keys }) => keys) ?? [];
    this.showValues();
    for (const [key, { root }] of this.#widgets) {
      root.hidden = idleKeys.includes(key);
      root.classList.toggle('at-fault', atFault.includes(key));
      root.querySelector('[name]')?.setAttribute('aria-invalid', `${atFault.includes(key)}`);
    }
  }
}
