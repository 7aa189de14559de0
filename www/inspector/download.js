import { make } from '../ui/dom.js';

/**
 * @param {string} name
 * @param {string} type
 * @param {string | Blob} content
 */
export function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  make('a', { href, download: name }).click();
  // Safari reads the blob only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
