// Where the parts are after `wasm-pack build --target web`: one wasm plays every role, and there are no npm packages.
// `npm run build` puts parts.dist.js in this file's place.
import { asMissingPart, cached, download, downloadModule } from '../base/download.js';
import { loadPkg } from '../base/pkg.js';

/** @import { Backend, Modules, Wasm } from '../base/types.js' */

const STYLES = [
  '../ui/figure.css',
  '../ui/layout.css',
  '../element/lab-parts.css',
  '../panels/inspector.css',
  '../panels/diagnosis.css',
  '../panels/panels.css',
  '../panels/lessons/equation.css',
  '../panels/lessons/wiring.css',
  '../panels/lessons/bytes.css',
  '../panels/lessons/corners.css',
];

/** Where embed.html is, and the element's script from there. */
export const HOME = { folder: new URL('..', new URL('..', import.meta.url)), module: 'www/pipeline-lab.js' };

/** @type {(backend: Backend) => URL} */
export const rendererUrl = () => new URL('pkg/pipeline_lab_bg.wasm', HOME.folder);

/** @type {(backend: Backend) => Promise<Wasm>} */
export const loadRenderer = loadPkg;

/** @type {(language: string) => URL} */
export const localeUrl = (language) => new URL(`../locales/${language}.json`, import.meta.url);

export async function loadStyles() {
  const sheets = STYLES.map((path) => download(new URL(path, import.meta.url), (response) => response.text()));
  return (await Promise.all(sheets).catch(asMissingPart)).join('');
}

/** @type {<Name extends keyof Modules>(name: Name) => Promise<Modules[Name] | undefined>} Libraries are left out. */
export const loadModule = cached(
  /** @returns {Promise<any>} */ async (name) => {
    if (name === 'panels') return downloadModule(new URL('../panels/index.js', import.meta.url)).catch(asMissingPart);
  },
);

/** No part's name changes from build to build here. */
export const refreshCachedElement = () => {};

export const workerUrl = () => new URL('../workers/worker.js', import.meta.url);
export const startWorker = () => new Worker(workerUrl(), { type: 'module' });
