/**
 * Makes an element. Children that are strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [properties]
 * @param {(Node | string | false | undefined)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export const button = (label, onclick) => make('button', { type: 'button', onclick }, label);

/** @param {string} color In CSS. */
export function swatch(color) {
  const box = make('i', { className: 'swatch' });
  box.style.background = color;
  return box;
}

/** @type {(element: Element, words: string) => void} Writing the same again would have a screen reader say it again. */
export function say(element, words) {
  if (element.textContent !== words) element.textContent = words;
}
