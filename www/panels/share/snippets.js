// A figure's state as a link, an iframe and a tag. Each has all the settings, so a change of defaults changes none.
import { encoded, fragmentOf } from '../../base/link.js';

/** @import { Settings } from '../../base/types.js' */

/** In CSS pixels. */
const USUAL_COLUMN_WIDTH = 800;
const MAX_PICTURE_HEIGHT = 700;

const escape = (/** @type {string} */ text) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** In whichever quotes leave it easier to read. */
const quoted = (/** @type {string} */ text) =>
  text.includes('"') ? `'${escape(text).replaceAll("'", '&#39;')}'` : `"${escape(text)}"`;

/**
 * @param {object} figure
 * @param {URL} figure.folder Where embed.html is hosted.
 * @param {string} figure.module The element's script, from there.
 * @param {Record<string, string>} figure.attributes
 * @param {Settings} figure.settings
 * @param {string} [figure.task] As JSON.
 * @param {string} figure.title
 */
export function snippets({ folder, module, attributes, settings, task, title }) {
  const query = Object.entries(attributes)
    .map(([name, value]) => `${name}=${encoded(value)}`)
    .join('&');
  const link = `${new URL('embed.html', folder)}?${query}${fragmentOf(settings)}${task ? `&task=${encoded(task)}` : ''}`;
  // In a `state`, it would play for a reader who has asked for no motion.
  const state = JSON.stringify(settings, (key, value) => (key === 'playing' && value ? undefined : value));
  const written = Object.entries({ ...attributes, state, ...(task && { task }) })
    .map(([name, value]) => `${name}=${quoted(value)}`)
    .join(' ');
  return {
    link,
    iframe: `<iframe src="${link.replaceAll('&', '&amp;')}" title=${quoted(title)} ${frameSize(attributes, Boolean(task))} frameborder="0" allow="fullscreen" loading="lazy"></iframe>`,
    tag: `<script type="module" src=${quoted(new URL(module, folder).href)}></script>\n<pipeline-lab ${written}>${escape(title)}</pipeline-lab>`,
  };
}

/** @type {(attributes: Record<string, string>, isTask: boolean) => string} Not every host resizes a frame, so it starts at a height that should do. */
function frameSize({ aspect, controls, panels }, isTask) {
  const underPicture = panels ? 450 : isTask ? 330 : controls === 'none' ? 0 : 170;
  const height = Math.round(Math.min(USUAL_COLUMN_WIDTH / Number(aspect), MAX_PICTURE_HEIGHT)) + underPicture;
  const shape = underPicture ? '' : ` style="aspect-ratio: ${aspect}; height: auto"`;
  return `width="100%" height="${height}"${shape}`;
}

/** Whether only this machine, or its own network, can reach it. */
export const isLocal = (/** @type {URL} */ { hostname }) =>
  /^$|(^|\.)(localhost|local)$|^\[::1\]$|^(0|10|127|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+)+$/.test(hostname);

/**
 * The folder that someone means, whether they gave it, a file in it, or left out the scheme. A path on a disk is none.
 * @param {string} typed
 */
export function folderFrom(typed) {
  const address = typed.trim();
  const hasScheme = /^https?:\/\/[^/]/i.test(address);
  // A URL parser would take `dist`, `C:` or `index.html` for the name of a host.
  const startsWithHost = /^(localhost|([\p{L}\d-]+\.)+(?!(html?|js|zip)\b)[\p{L}\d-]+)(:\d+)?(\/|$)/iu.test(address);
  const url = (hasScheme || startsWithHost) && URL.parse(hasScheme ? address : `https://${address}`);
  if (!url || address.includes('\\') || url.hostname.includes('%')) return undefined;
  return new URL(`${url.pathname.replace(/\/[^/]*\.(html|js)$|\/+$/, '')}/`, url.origin);
}
