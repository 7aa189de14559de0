// The page's side of loading a model: its worker, and the upload.
import { message } from './failure.js';
import { JobWorker } from './job-worker.js';

/** @import { SharedDevice } from './devices.js' */
/** @import { Decoded, Figure, Model } from './types.js' */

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
  const { strips, imageNotices, ...imported } = await worker.run('import', request, signal).catch((cause) => (end(), Promise.reject(cause)));
  if (!imported.isLarge) end();
  /** @type {Model} */
  const model = {
    ...imported,
    decoded: { strips, imageNotices },
    async simplify() {
      if (!ending.signal.aborted) model.levels = (await worker.run('simplify', undefined, ending.signal).finally(end)).levels;
    },
    end() {
      end();
      close(model.decoded);
      model.decoded = undefined;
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
  const decoded = await takeImages(model, shared.device.maxTextureSize(), signal);
  let uploaded;
  try {
    signal?.throwIfAborted();
    uploaded = await figure.upload(model.scene, decoded.strips);
    signal?.throwIfAborted();
    figure.showModel(uploaded);
  } finally {
    uploaded?.free();
    close(decoded);
  }
  await uploadLevels(figure, model);
  return [...model.notices, ...decoded.imageNotices];
}

/** @type {(figure: Figure, model: Model) => Promise<void>} */
export async function uploadLevels(figure, { levels }) {
  // `compare` may come to have `lod` with its next subject.
  if (!levels || !['lod', 'subject'].some((key) => key in figure.get())) return;
  await figure.uploadLevels(levels);
  figure.useLevels();
}

/**
 * @param {Model} model
 * @param {number} maxSide The device's limit.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Decoded>}
 */
async function takeImages(model, maxSide, signal) {
  const { images, decoded } = model;
  model.decoded = undefined;
  if (!images.length) return { strips: [], imageNotices: [] };
  if (decoded && images.every(({ size, scale }) => Math.max(...size) * scale <= maxSide)) return decoded;
  close(decoded);
  const worker = new JobWorker();
  return worker.run('decode', { images, maxSide }, signal).finally(() => worker.end());
}

/** @type {(decoded?: Decoded) => void} */
const close = (decoded) => decoded?.strips.flat().forEach((strip) => strip.close());
