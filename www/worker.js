// Does what a bad file or shader could crash or stall. The page ends a worker that does, and its memory comes back.
import { asMessage, message } from './failure.js';
import { decodeImages } from './workers/images.js';
import { importModel, simplifyModel } from './workers/import.js';
import { loadShaderTools } from './workers/wasm.js';

/** @import { EntryPoint, StageReport } from './types.js' */

const tools = async () => (await loadShaderTools()).ShaderTools;

export const JOBS = {
  import: importModel,
  decode: decodeImages,
  simplify: simplifyModel,
  loadTools: async () => void (await tools()),
  check: async (/** @type {Uint8Array} */ request) => (await tools()).check(request),
  /** @type {(input: [source: string, constants: [string, number][]]) => Promise<[before: string, after: string]>} */
  substitute: async ([source, constants]) => (await tools()).substitute(source, constants),
  /** @type {(input: StageReport & { source: string }) => Promise<EntryPoint['glsl']>} */
  translate: async ({ source, stage, entryPoint, constants }) => (await tools()).translate(source, stage, entryPoint, constants),
};

/** @param {MessageEvent<{ job: keyof typeof JOBS, input: any }>} event */
export async function run({ data: { job, input } }) {
  try {
    const result = await JOBS[job](input);
    /** @type {{ scene?: Uint8Array[], levels?: Uint8Array[], strips?: ImageBitmap[][] }} */
    const { scene = [], levels = [], strips = [] } = Object(result);
    postMessage({ result }, { transfer: [...[...scene, ...levels].map((part) => part.buffer), ...strips.flat()] });
  } catch (cause) {
    const crashed = cause instanceof WebAssembly.RuntimeError || cause instanceof RangeError;
    postMessage({ failure: crashed && job === 'import' ? message('model.crashed') : asMessage(cause) });
  }
}
self.onmessage = run;
