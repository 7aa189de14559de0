export const PANELS = ['text', 'experiments', 'passes', 'code', 'stats'];

/** @type {Record<string, string[]>} Attributes that hold words from a list. */
export const WORDS = { panels: PANELS, theme: ['auto', 'light', 'dark'], hints: ['on', 'off'] };
