// The worker's wasm in dist/. Each is fetched by the first job that needs it. The glue is bundled, since a host's
// bundler may be unable to split a worker.
import * as folders from '../../build/files/pipeline_lab.js';
import * as importer from '../../build/import/pipeline_lab.js';
import * as shaderTools from '../../build/shaders/pipeline_lab.js';
import * as simplifier from '../../build/simplify/pipeline_lab.js';
import { message } from '../failure.js';
import { start } from '../start-wasm.js';

/** @import { Decode } from '../types.js' */

/** @type {Record<string, ReturnType<typeof start>>} */
const loading = {};

export const loadImporter = () => (loading.import ??= start(importer, new URL('./import.wasm', import.meta.url)));
export const loadFolders = () => (loading.files ??= start(folders, new URL('./files.wasm', import.meta.url)));
export const loadSimplifier = () => start(simplifier, new URL('./simplify.wasm', import.meta.url));
export const loadShaderTools = () => (loading.shaders ??= start(shaderTools, new URL('./shaders.wasm', import.meta.url)));

/** @type {Record<string, Promise<Decode>>} */
const decoders = {};

/** @param {'draco' | 'meshopt'} name */
export const loadDecoder = (name) => (decoders[name] ??= startDecoder(name));

/** @param {'draco' | 'meshopt'} name */
async function startDecoder(name) {
  const url = name === 'draco' ? new URL('./draco.js', import.meta.url) : new URL('./meshopt.js', import.meta.url);
  try {
    const wasm = name === 'draco' && fetch(new URL('./draco.wasm', import.meta.url)).then((response) => response.arrayBuffer());
    const [decoder, bytes] = await Promise.all([import(url.href), wasm]);
    return await decoder.start(bytes);
  } catch (cause) {
    throw message('build.download', { url: url.href, reason: String(cause) });
  }
}
