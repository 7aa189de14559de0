// Where a worker's parts are in dist/. Each is fetched by the first job that needs it. wasm-bindgen's JavaScript is
// bundled, since a host's bundler may be unable to split a worker.
import * as importer from '../../build/import/pipeline_lab.js';
import * as shaderTools from '../../build/shaders/pipeline_lab.js';
import * as simplifier from '../../build/simplify/pipeline_lab.js';
import * as transcoder from '../../build/transcoder/pipeline_lab.js';
import { asMissingPart, cached, download, downloadModule, startWasm } from '../base/download.js';

const ROLES = {
  import: () => startWasm(importer, new URL('./import-HASH.wasm', import.meta.url)),
  simplify: () => startWasm(simplifier, new URL('./simplify-HASH.wasm', import.meta.url)),
  shaders: () => startWasm(shaderTools, new URL('./shaders-HASH.wasm', import.meta.url)),
  transcoder: () => startWasm(transcoder, new URL('./transcoder-HASH.wasm', import.meta.url)),
};

export const loadWasm = cached((/** @type {keyof typeof ROLES} */ role) => ROLES[role]().catch(asMissingPart));

export const loadDecoder = cached(async (/** @type {string} */ name) => {
  const script =
    name === 'draco' ? new URL('./draco-HASH.js', import.meta.url) : new URL('./meshopt-HASH.js', import.meta.url);
  const wasm = name === 'draco' && download(new URL('./draco-HASH.wasm', import.meta.url), (it) => it.arrayBuffer());
  const [decoder, bytes] = await Promise.all([downloadModule(script), wasm]).catch(asMissingPart);
  return decoder.start(bytes);
});
