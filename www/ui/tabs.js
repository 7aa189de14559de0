// Panes that share one space. They lie side by side in a strip that shows one of them, so Tab, a screen reader and
// find-in-page still reach them all.
import { button, make } from './dom.js';

/** @typedef {{ name: string, title: string, content: HTMLElement[] }} Pane */

export class Tabs {
  #bar = make('div', { className: 'tabs' });
  #strip = make('div', { className: 'panes', tabIndex: -1 });
  root = make('div', { className: 'tabbed', part: 'panes' }, this.#bar, this.#strip);
  /** @type {string | undefined} */
  current;

  /** @type {Map<string, { tab: HTMLElement, pane: HTMLElement }>} */
  #byName = new Map();
  #onChange;

  /** @param {() => void} onChange Another pane has come into view. */
  constructor(onChange) {
    this.#onChange = onChange;
    // The browser scrolls the strip by itself to show what it has found.
    this.#strip.onscroll = () => {
      const { scrollLeft, clientWidth } = this.#strip;
      const name = [...this.#byName.keys()][Math.round(scrollLeft / clientWidth)];
      if (name && name !== this.current) this.show(name);
    };
    new ResizeObserver(() => this.scroll()).observe(this.#strip);
  }

  /** @type {(panes: Pane[], current: string | undefined) => void} */
  fill(panes, current) {
    this.#byName = new Map(panes.map((pane) => [pane.name, this.#build(pane)]));
    const all = [...this.#byName.values()];
    this.#bar.replaceChildren(...all.map(({ tab }) => tab));
    this.#strip.replaceChildren(...all.map(({ pane }) => pane));
    this.current = current;
    this.#mark();
  }

  /** @param {string} name One that is not there is ignored. */
  show(name) {
    if (!this.#byName.has(name)) return;
    this.current = name;
    this.fold(false);
    this.#onChange();
  }

  /** @param {boolean} isFolded It shows only where the style sheet finds no room for the panes. */
  fold(isFolded) {
    this.root.classList.toggle('is-folded', isFolded);
    this.#mark();
  }

  /** @param {Pane} pane */
  #build({ name, title, content }) {
    const isInView = () => name === this.current && this.#strip.checkVisibility();
    const tab = button(title, () => (isInView() ? this.fold(true) : this.show(name)));
    tab.name = `tab.${name}`;
    const pane = make('div', { role: 'group', ariaLabel: title, tabIndex: 0 }, ...content);
    pane.dataset.pane = name;
    pane.addEventListener('focusin', () => isInView() || this.show(name));
    return { tab, pane };
  }

  #mark() {
    for (const [name, { tab }] of this.#byName) tab.ariaCurrent = `${name === this.current}`;
    this.scroll();
  }

  /** To the current pane. An element that is moved loses its scrolling. */
  scroll() {
    this.#strip.scrollLeft = this.#byName.get(`${this.current}`)?.pane.offsetLeft ?? 0;
  }
}
