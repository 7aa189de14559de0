// What the course's panels get after `wasm-pack build`, with no npm packages: a plain text box, and no charts.
// `npm run build` puts extras.dist.js in this file's place.
import { fetchText } from './parts.js';
import { PlainEditor } from './shader/plain-editor.js';

/** @import { EditorClass } from './shader/plain-editor.js' */

export const loadCourseStyles = async () => (await Promise.all(['./inspector/inspector.css', './panels/panels.css'].map(fetchText))).join('');

/** @type {() => Promise<EditorClass>} */
export const loadEditor = async () => PlainEditor;

/** @type {() => Promise<typeof import('./chart.js') | undefined>} */
export const loadChart = async () => undefined;

/** @type {(backend: string) => URL} One file holds both. */
export const wasmUrl = () => new URL('../pkg/pipeline_lab_bg.wasm', import.meta.url);

/** Where embed.html is, and the element's script from there. */
export const HOME = { folder: new URL('..', import.meta.url), module: 'www/pipeline-lab.js' };
