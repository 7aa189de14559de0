// Where a worker's parts are after `wasm-pack build`. `npm run build` puts parts.dist.js in this file's place.
import { message } from '../base/message.js';
import { loadPkg } from '../base/pkg.js';

/** @import { Decode, Wasm } from '../base/types.js' */

/** @type {(role: 'import' | 'simplify' | 'shaders' | 'transcoder') => Promise<Wasm>} */
export const loadWasm = loadPkg;

/** @type {(decoder: 'draco' | 'meshopt') => Promise<Decode>} They are npm packages. */
export const loadDecoder = (decoder) => Promise.reject(message('model.needsBuild', { decoder }));
