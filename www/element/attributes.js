// Attributes that are also properties, as frameworks expect of an element.

// A server that renders the page has no elements, and must still be able to import this.
export const Base = globalThis.HTMLElement ?? Object;

/** @type {(element: Element, name: string, value: unknown) => void} Those that hold JSON also take an object. */
export function writeAttribute(element, name, value) {
  if (value === null || value === undefined) element.removeAttribute(name);
  else
    element.setAttribute(
      name,
      ['state', 'task', 'goal'].includes(name) && typeof value === 'object' ? JSON.stringify(value) : `${value}`,
    );
}

/** @type {(element: Element, names: string[]) => void} A property that was assigned before the element was defined hides the real one. */
export function takeEarlyProperties(element, names) {
  for (const name of names.filter((name) => Object.hasOwn(element, name))) {
    const value = Reflect.get(element, name);
    Reflect.deleteProperty(element, name);
    Reflect.set(element, name, value);
  }
}

/** @type {(element: Element) => string} */
export function languageOf(element) {
  const root = element.getRootNode();
  const outer = () => (root instanceof ShadowRoot ? languageOf(root.host) : document.documentElement.lang);
  return element.closest('[lang]')?.getAttribute('lang') ?? outer();
}
