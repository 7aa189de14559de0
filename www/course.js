// All that a first frame of `overview` can do without: the pass strip, the inspector, the lessons' own panels and
// sharing. It loads when first needed.
export { LateParts, addStyles } from './inspector/late-parts.js';
export { Keeper } from './shader/keeper.js';
export { WIDGETS } from './panels/widgets.js';
export * as members from './members.js';
