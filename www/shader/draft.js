// What a reader has written in one figure of one page, kept across reloads.

/**
 * @typedef {object} Saved
 * @property {string} [start] The page's own shader, when `text` was saved.
 * @property {string} [text] What the editor held.
 * @property {string} [typed] What the reader last typed, which a reset or an example may have replaced.
 * @property {string} [suspect] A shader that was running when the device was lost, or that has yet to finish a frame.
 */

const VERSION = 1;

export class Draft {
  /** @type {Saved} */
  saved = {};
  /** Whether the last save worked. A sandbox has no storage. */
  isStored = true;
  #key;

  /**
   * A link has a draft of its own, and so never overwrites the page's.
   * @param {Element} lab
   * @param {string} lesson
   */
  static keyOf(lab, lesson) {
    const root = /** @type {Document | ShadowRoot} */ (lab.getRootNode());
    const alike = [...root.querySelectorAll(lab.localName)].filter((it) => it.getAttribute('lesson') === lab.getAttribute('lesson'));
    const link = lab.getAttribute('link')?.includes('state=') ? lab.getAttribute('link') : '';
    // The same page in another language, or by its folder's address, has the same drafts.
    const query = new URLSearchParams(location.search);
    for (const name of ['lesson', 'lang', 'theme', 'backend']) query.delete(name);
    const page = `${location.pathname.replace(/index\.html$/, '')}?${query}`;
    return `pipeline-lab:draft:${JSON.stringify([page, lab.id || alike.indexOf(lab), lesson, link])}`;
  }

  /** @param {string} key */
  constructor(key) {
    this.#key = key;
    try {
      const { start, text, typed, suspect } = JSON.parse(localStorage.getItem(key) ?? '{}');
      this.saved = Object.fromEntries(Object.entries({ start, text, typed, suspect }).filter(([, it]) => typeof it === 'string'));
    } catch {
      // There is nothing to bring back.
    }
  }

  /** @param {Saved} changes */
  save(changes) {
    const { text, typed, suspect } = Object.assign(this.saved, changes);
    try {
      if ((text ?? typed ?? suspect) === undefined) localStorage.removeItem(this.#key);
      else localStorage.setItem(this.#key, JSON.stringify({ version: VERSION, ...this.saved }));
      this.isStored = true;
    } catch {
      this.isStored = false;
    }
  }
}
