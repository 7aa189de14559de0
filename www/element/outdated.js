// What `<pipeline-lab>` is in a browser that is too old for it: a sentence that says so, and the element's own children.
// It must use nothing that such a browser lacks.
import { ignore, message } from '../base/message.js';
import { Text } from '../base/text.js';
import { localeUrl } from '../runtime/parts.js';
import { make } from '../ui/dom.js';
import { Base, languageOf } from './attributes.js';

/** docs/embedding.md lists them too. */
const OLDEST_BROWSERS = { chrome: '128', firefox: '134', safari: '18.4' };

/** `Promise.try` came with that Chrome and that Firefox, and the iterators' helpers with that Safari. */
export const isOutdated = () => !('try' in Promise && 'map' in [].values());

export class OutdatedLab extends Base {
  #alert = make('p');
  #error = new Text().error(message('browser.outdated', OLDEST_BROWSERS));
  ready = Promise.reject(this.#error);

  constructor() {
    super();
    this.ready.catch(ignore);
    this.attachShadow({ mode: 'open' }).append(this.#alert, make('slot'));
  }

  async connectedCallback() {
    const language = languageOf(this).slice(0, 2).toLowerCase();
    const download = () => fetch(localeUrl(language)).then((response) => response.json());
    const strings = await (['es', 'ko'].includes(language) ? download().catch(ignore) : undefined);
    const text = strings ? new Text(language, [strings]) : new Text();
    const error = text.error(this.#error.cause);
    // Such a browser may have no `role` property.
    this.#alert.setAttribute('role', 'alert');
    Object.assign(this.#alert, { lang: text.language, textContent: error.message });
    this.dispatchEvent(new CustomEvent('error', { detail: { message: error.message, error } }));
  }
}
