// Where the parts are after `wasm-pack build --target web`: one wasm that plays every role.
// `npm run build` puts parts.dist.js in this file's place.
import { message } from './failure.js';

/** @import { Role, Wasm } from './types.js' */

const GLUE = new URL('../pkg/pipeline_lab.js', import.meta.url);

/** @type {Promise<Wasm> | undefined} */
let loading;

async function load() {
  /** @type {Wasm | undefined} */
  const wasm = await import(GLUE.href).catch(() => undefined);
  if (typeof wasm?.default !== 'function') {
    const { ok } = await fetch(GLUE);
    throw message(ok ? 'build.wrongTarget' : 'build.missing');
  }
  await wasm.default().catch((cause) => {
    throw message('build.unreadable', { reason: String(cause) });
  });
  return wasm;
}

/** @type {(role: Role) => Promise<Wasm>} */
export const loadWasm = () => (loading ??= load());

export const fetchText = async (/** @type {string} */ path) => (await fetch(new URL(path, import.meta.url))).text();
export const loadStyles = () => fetchText('./ui/figure.css');
