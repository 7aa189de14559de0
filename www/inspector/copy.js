import { button } from '../ui/dom.js';

/** @import { Text } from '../text.js' */

/**
 * @param {Text} text
 * @param {() => string} read
 * @param {() => void} select A plain HTTP page or a sandbox has no clipboard, so the reader gets the text selected.
 */
export function copyButton(text, read, select) {
  const copy = button(text.of('inspector.copy'), async () => {
    const copied = await navigator.clipboard?.writeText(read()).then(() => true, () => false);
    if (!copied) select();
    copy.textContent = text.of(copied ? 'inspector.copied' : 'inspector.selected');
    setTimeout(() => (copy.textContent = text.of('inspector.copy')), 2000);
  });
  copy.ariaLive = 'polite';
  return copy;
}
