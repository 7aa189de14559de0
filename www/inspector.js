// The inspector and the speed comparison. They load when first needed, and use only the element's public members.
export { Comparison } from './inspector/comparison.js';
export { Inspector } from './inspector/inspector.js';
export { loadInspectorStyles } from './parts.js';
export { factsTable, labelsLayer } from './inspector/aids.js';
