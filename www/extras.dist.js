// What the course's panels get in dist/. A library that fails to download leaves the plain form of the same thing.
import inspectorStyles from './inspector/inspector.css';
import panelStyles from './panels/panels.css';
import { PlainEditor } from './shader/plain-editor.js';

export const loadCourseStyles = async () => inspectorStyles + panelStyles;
export const loadEditor = () => import('./editor.js').then((module) => module.CodeEditor, () => PlainEditor);
export const loadChart = () => import('./chart.js').catch(() => undefined);
export const wasmUrl = (/** @type {string} */ backend) =>
  backend === 'webgpu' ? new URL('./webgpu-course.wasm', import.meta.url) : new URL('./webgl2.wasm', import.meta.url);
// Not written as a URL of this module, which a bundler would try to follow.
export const HOME = { folder: new URL(import.meta.url.replace(/[^/]*$/, '')), module: 'pipeline-lab.js' };
