// The page's side of loading a model: its worker, and the upload.
import { message } from './failure.js';
import { JobWorker } from './job-worker.js';

/** @import { SharedDevice } from './devices.js' */
/** @import { Figure, Model } from './types.js' */

/**
 * @param {unknown} source A URL, or files.
 * @param {AbortSignal} signal
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Model>}
 */
export async function importModel(source, signal, onProgress) {
  const request = toRequest(source);
  const worker = Object.assign(new JobWorker(), { onProgress });
  const ending = new AbortController();
  ending.signal.onabort = () => worker.end();
  const end = () => ending.abort();
  const imported = await worker.run('import', request, signal).catch((cause) => (end(), Promise.reject(cause)));
  const { images, isLarge } = imported;
  /** The first upload finds the importer's worker running. Later ones start their own. */
  let isUnused = true;
  const endUnlessLarge = () => isLarge || end();
  if (!images.length) endUnlessLarge();
  /** @type {Model} */
  const model = {
    ...imported,
    end,
    async decode(maxSide, stop) {
      if (!images.length) return { strips: [], notices: [] };
      const decoder = isUnused ? worker : new JobWorker();
      isUnused = false;
      return decoder.run('decode', { images, maxSide }, stop).finally(() => (decoder === worker ? endUnlessLarge() : decoder.end()));
    },
    async simplify() {
      if (!ending.signal.aborted) model.levels = (await worker.run('simplify', undefined, ending.signal).finally(end)).levels;
    },
  };
  return model;
}

/**
 * @param {unknown} source
 * @returns {string | [path: string, file: File][]}
 */
function toRequest(source) {
  if (typeof source === 'string' || source instanceof URL) {
    if (URL.canParse(source, document.baseURI)) return new URL(source, document.baseURI).href;
  } else if (Array.isArray(source) || source instanceof FileList) {
    const files = [...source];
    if (files.every((file) => file instanceof File)) return files.map((file) => [file.webkitRelativePath || file.name, file]);
  }
  throw message('model.badSource');
}

/**
 * Shows the model once all of it is on the device. Until then, and if that fails, the last scene stays.
 * @param {Figure} figure
 * @param {SharedDevice} shared
 * @param {Model} model
 * @param {AbortSignal} [signal]
 */
export async function upload(figure, shared, model, signal) {
  const decoding = model.decode(shared.device.maxTextureSize(), signal);
  // Pipelines compile while the images are decoded.
  const uploading = figure.upload(model.scene, decoding.then(({ strips }) => strips, () => null));
  const [decoded, uploaded] = await Promise.allSettled([decoding, uploading]);
  try {
    signal?.throwIfAborted();
    if (decoded.status === 'rejected') throw decoded.reason;
    if (uploaded.status === 'rejected') throw uploaded.reason;
    figure.showModel(uploaded.value);
  } finally {
    if (uploaded.status === 'fulfilled') uploaded.value.free();
    else if (decoded.status === 'fulfilled') decoded.value.strips.flat().forEach((strip) => strip.close());
  }
  await uploadLevels(figure, model);
  return [...model.notices, ...decoded.value.notices];
}

/** @type {(figure: Figure, model: Model) => Promise<void>} */
export async function uploadLevels(figure, { levels }) {
  // `compare` may come to have `lod` with its next subject.
  if (!levels || !['lod', 'subject'].some((key) => key in figure.get())) return;
  await figure.uploadLevels(levels);
  figure.useLevels();
}
