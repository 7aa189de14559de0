/**
 * Makes an element. Children that are strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], 'part'>> & { part?: string }} [properties]
 * @param {(Node | string | false | undefined)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export const button = (label, onclick) => make('button', { type: 'button', onclick }, label);
