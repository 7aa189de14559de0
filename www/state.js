// Settings as text: the `state` attribute, and the fragment of a link.
import { asMessage, message } from './failure.js';

/** @import { Figure, Message, Settings } from './types.js' */

const MAX_STATE_BYTES = 128 * 1024;
/** Of the fragment. One without a version is of the first. */
export const LINK_VERSION = '1';

export const prefersCalm = () => matchMedia('(prefers-reduced-motion)').matches;

/**
 * @param {string} json
 * @returns {Settings}
 */
export function parseState(json) {
  if (new Blob([json]).size > MAX_STATE_BYTES) throw message('limit.state', { max: MAX_STATE_BYTES / 1024 });
  let state;
  try {
    state = JSON.parse(json.trim() || '{}');
  } catch (cause) {
    throw message('attribute.state', { reason: /** @type {Error} */ (cause).message });
  }
  if (Object(state) !== state || Array.isArray(state)) throw message('setting.notAnObject');
  return state;
}

/**
 * Resets the figure to `state` and all of a link that it can take. The reader cannot mend a link, so the rest is left
 * out with a notice.
 * @param {Figure} figure
 * @param {string} fragment
 * @param {Settings} state
 */
export function openLink(figure, fragment, state) {
  // A learning system's editor may have escaped the ampersand twice.
  const parameters = new URLSearchParams(fragment.replace(/^#/, '').replaceAll('&amp;', '&'));
  const [version, json] = [parameters.get('v'), parameters.get('state')];
  /** @type {Settings} */
  let linked = {};
  /** @type {Message[]} */
  const notices = [];
  /** @type {(settings: Settings) => void} */
  const take = (settings) => {
    figure.reset({ ...state, ...linked, ...settings });
    linked = { ...linked, ...settings };
  };
  if (version !== null && version !== LINK_VERSION) notices.push(message('link.version', { version }));
  try {
    const settings = version === null && json === null ? {} : parseState(json || 'null');
    // Whoever made the link knew nothing of this reader.
    if (prefersCalm()) delete settings.playing;
    try {
      if (json) take(settings);
    } catch {
      for (const [key, value] of Object.entries(settings).slice(0, 200)) {
        try {
          take({ [key]: value });
        } catch (cause) {
          notices.push(message('link.setting', { key, why: asMessage(cause) }));
        }
      }
    }
  } catch (cause) {
    notices.push(message('link.damaged', { why: asMessage(cause) }));
  }
  return { linked, notices };
}
