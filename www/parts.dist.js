// Where the parts are in dist/: a wasm for each role, so that a page fetches only what it uses.
import { start } from './start-wasm.js';
import styles from './ui/figure.css';

/** @import { Role, Wasm } from './types.js' */

// Each URL is written out, so that a bundler can follow it.
const PARTS = {
  webgpu: () => start(import('../build/webgpu/pipeline_lab.js'), new URL('./webgpu.wasm', import.meta.url)),
  'webgpu-models': () =>
    start(import('../build/webgpu-models/pipeline_lab.js'), new URL('./webgpu-models.wasm', import.meta.url)),
  'webgpu-course': () =>
    start(import('../build/webgpu-course/pipeline_lab.js'), new URL('./webgpu-course.wasm', import.meta.url)),
  webgl2: () => start(import('../build/webgl2/pipeline_lab.js'), new URL('./webgl2.wasm', import.meta.url)),
};

/** @type {Map<string, Promise<Wasm>>} */
const loading = /* @__PURE__ */ new Map();

/** @param {Role} role */
export function loadWasm(role) {
  const wasm = loading.get(role) ?? PARTS[role]();
  loading.set(role, wasm);
  wasm.catch(() => loading.delete(role));
  return wasm;
}

export const loadStyles = async () => styles;
