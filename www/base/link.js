// Settings as the fragment of a link, which src/figure/start.rs reads.

/** @import { Settings } from './types.js' */

const LINK_VERSION = 1;

/** Markdown and chat programs take these for the end of a link. */
export const encoded = (/** @type {string} */ text) =>
  encodeURIComponent(text).replace(/[()'*!]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);

/** @param {Settings} settings */
export const fragmentOf = (settings) => `#v=${LINK_VERSION}&state=${encoded(JSON.stringify(settings))}`;
