// The one style sheet that all figures and their parts adopt.
import { cached } from '../base/download.js';
import { ignore } from '../base/message.js';
import { loadStyles } from './parts.js';

/** A strict content security policy forbids `<style>`, and allows an adopted sheet. A server or an old browser has none. */
export const styleSheet = globalThis.document?.adoptedStyleSheets && new CSSStyleSheet();

const fill = cached(async () => styleSheet.replaceSync(await loadStyles()));
export const fillStyleSheet = () => fill(undefined);

// At once, since a figure has no size without it, and all would seem to be in view.
if (styleSheet) fillStyleSheet().catch(ignore);
