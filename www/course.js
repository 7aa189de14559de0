// All that the course adds to a figure: the inspector, and the lessons' own panels. It loads when first needed.
export { Comparison } from './inspector/comparison.js';
export { Inspector } from './inspector/inspector.js';
export { loadInspectorStyles } from './extras.js';
export { LessonPanels } from './panels/index.js';
export { measure } from './panels/measurements.js';
export { Keeper } from './shader/keeper.js';
export { factsTable, labelsLayer } from './inspector/aids.js';
