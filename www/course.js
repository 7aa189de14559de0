// All that a first frame of `overview` can do without: the pass strip, the inspector, the lessons' own panels and
// sharing. It loads when first needed.
export { LateParts, addStyles } from './inspector/late-parts.js';
export { measure } from './panels/measurements.js';
export { Keeper } from './shader/keeper.js';
