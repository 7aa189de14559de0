// Where a reader's code is kept across reloads. src/figure/draft.rs has the format and its rules.
import { tryStorage } from '../base/storage.js';

/** @import { DraftChange, SavedDraft, Wasm } from '../base/types.js' */

export class Draft {
  /** Whether the last change was stored. If not, it lasts only as long as this object. */
  isStored = true;
  #wasm;
  #key;
  /** @type {string | undefined} */
  #unstored;

  /**
   * @param {Wasm} wasm
   * @param {unknown[] | undefined} identity What tells this draft from the others of its site. Without one, it stays empty.
   */
  constructor(wasm, identity) {
    this.#wasm = wasm;
    this.#key = identity ? `pipeline-lab:draft:${JSON.stringify(identity)}` : '';
  }

  /** @type {(change?: DraftChange) => SavedDraft} It is read afresh each time, since another tab may have written. */
  read = (change) =>
    this.#wasm.readDraft(this.#unstored ?? (this.#key && tryStorage(() => localStorage.getItem(this.#key))), change);

  /** @param {DraftChange} change */
  update(change) {
    if (!this.#key) return;
    const draft = this.read(change);
    const json = JSON.stringify(draft);
    const isEmpty = !draft.history.length && !draft.suspect;
    this.isStored =
      tryStorage(() => (isEmpty ? localStorage.removeItem(this.#key) : localStorage.setItem(this.#key, json), true)) ??
      false;
    this.#unstored = this.isStored ? undefined : json;
  }
}
