// Where the parts are in dist/. The build puts its hash in place of each `HASH`, so a cache never mixes two builds.
// Each URL is written out, so that a host's bundler can follow it.
import { asMissingPart, cached, downloadModule, startWasm } from '../base/download.js';
import { ignore } from '../base/message.js';
import styles from '../styles.css';

/** @import { Backend } from '../base/types.js' */

/** @type {Record<string, URL>} */
const MODULES = {
  webgpu: new URL('./webgpu-HASH.js', import.meta.url),
  webgl2: new URL('./webgl2-HASH.js', import.meta.url),
  panels: new URL('./panels-HASH.js', import.meta.url),
  codemirror: new URL('./codemirror-HASH.js', import.meta.url),
  chart: new URL('./chart-HASH.js', import.meta.url),
};

// Not written as a URL of this module, which a bundler would try to follow.
export const HOME = { folder: new URL(import.meta.url.replace(/[^/]*$/, '')), module: 'pipeline-lab.js' };

/** This module may be a cached one whose parts a new build has replaced. After this, a reload brings the new one. */
export const refreshCachedElement = () => void fetch(import.meta.url, { cache: 'reload' }).catch(ignore);

/** @param {Backend} backend */
export const rendererUrl = (backend) =>
  backend === 'webgpu'
    ? new URL('./webgpu-HASH.wasm', import.meta.url)
    : new URL('./webgl2-HASH.wasm', import.meta.url);

export const loadRenderer = cached((/** @type {Backend} */ backend) =>
  startWasm(downloadModule(MODULES[backend]), rendererUrl(backend)).catch(asMissingPart),
);

/** @param {string} language */
export const localeUrl = (language) =>
  language === 'es' ? new URL('./es-HASH.json', import.meta.url) : new URL('./ko-HASH.json', import.meta.url);

export const loadStyles = async () => styles;

export const loadModule = cached((/** @type {string} */ name) => downloadModule(MODULES[name]).catch(asMissingPart));

export const workerUrl = () => new URL('./worker-HASH.js', import.meta.url);
export const startWorker = () => new Worker(new URL('./worker-HASH.js', import.meta.url), { type: 'module' });
