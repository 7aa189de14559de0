// Where the parts are after `wasm-pack build --target web`: one wasm plays every role, and there are no npm packages.
// `npm run build` puts parts.dist.js in this file's place.
import { asMissingPart, cached, download, downloadModule } from '../base/download.js';
import { loadPkg } from '../base/pkg.js';

/** @import { Backend, Modules, Wasm } from '../base/types.js' */

/** Where embed.html is, and the element's script from there. */
export const HOME = { folder: new URL('..', new URL('..', import.meta.url)), module: 'www/pipeline-lab.js' };

/** @type {(backend: Backend) => URL} */
export const rendererUrl = () => new URL('pkg/pipeline_lab_bg.wasm', HOME.folder);

/** @type {(backend: Backend) => Promise<Wasm>} */
export const loadRenderer = loadPkg;

/** @type {(language: string) => URL} */
export const localeUrl = (language) => new URL(`../locales/${language}.json`, import.meta.url);

/** An adopted style sheet cannot have `@import`, so the sheets that styles.css names are joined here. */
export async function loadStyles() {
  const read = (/** @type {string} */ path) => download(new URL(`../${path}`, import.meta.url), (it) => it.text());
  const readAll = (/** @type {string} */ list) =>
    Promise.all([...list.matchAll(/@import '(.+)'/g)].map(([, path]) => read(path)));
  return (await read('styles.css').then(readAll).catch(asMissingPart)).join('');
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
