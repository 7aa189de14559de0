import { message } from './failure.js';

/** @import { Wasm } from './types.js' */

/**
 * @param {unknown} glue The module that wasm-bindgen wrote, or a promise of it.
 * @param {URL} url
 */
export async function start(glue, url) {
  try {
    const [wasm, response] = await Promise.all([/** @type {Promise<Wasm>} */ (glue), fetch(url)]);
    await wasm.default({ module_or_path: response });
    return wasm;
  } catch (cause) {
    throw message('build.download', { url: url.href, reason: String(cause) });
  }
}
