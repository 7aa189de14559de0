// Does what a bad file or shader could crash or stall. The page ends a worker that does, and its memory comes back.
import { stalls } from '../base/download.js';
import { IS_WEBKIT } from '../base/engine.js';
import { asMessage, message } from '../base/message.js';
import { gradesAsCsv, readHandIns } from './hand-ins.js';
import { decodeImages } from './images.js';
import { importModel, simplifyModel } from './import.js';
import { loadWasm } from './parts.js';

/** @import { Decoded, Jobs } from '../base/types.js' */

const shaderTools = async () => (await loadWasm('shaders')).ShaderTools;

/** @type {Jobs} */
const JOBS = {
  import: importModel,
  decode: decodeImages,
  simplify: simplifyModel,
  readHandIns,
  gradesAsCsv,
  loadShaderTools: async () => void (await shaderTools()),
  check: async (request) => (await shaderTools()).check(request),
  instrument: async (request) => (await shaderTools()).instrument(request),
  substitute: async ([source, constants]) => (await shaderTools()).substitute(source, constants),
  frameFormat: async () => (await shaderTools()).frameFormat(),
  translate: async ({ source, stage, entryPoint, constants }) =>
    (await shaderTools()).translate(source, stage, entryPoint, constants),
};

/** @param {MessageEvent<{ id: number, job: keyof Jobs, input: never }>} event */
export async function run({ data: { id, job, input } }) {
  try {
    const result = await JOBS[job](input, (progress) => postMessage({ id, progress }));
    /** @type {{ scene?: Uint8Array[], levels?: Uint8Array[], decoded?: Decoded['decoded'] }} */
    const { scene = [], levels = [], decoded = [] } = Object(result);
    const strips = decoded.filter(Array.isArray).flat();
    const mips = decoded.flatMap((image) => ('levels' in image ? image.levels : []));
    // WebKitGTK's WebGL2 refuses a bitmap that was transferred from a worker, and takes one that was copied.
    const bitmaps = IS_WEBKIT ? [] : strips;
    postMessage(
      { id, result },
      { transfer: [...[...scene, ...levels, ...mips].map((part) => part.buffer), ...bitmaps] },
    );
    for (const strip of strips) strip.close();
  } catch (cause) {
    const crashed = cause instanceof WebAssembly.RuntimeError || cause instanceof RangeError;
    postMessage({ id, failure: crashed && job === 'import' ? message('model.crashed') : asMessage(cause) });
  }
}

const postStalls = () => postMessage({ stalled: [...stalls.urls] });
stalls.events.addEventListener('change', postStalls);
self.onmessage = run;
// This first message also tells the page that the worker has started.
postStalls();
