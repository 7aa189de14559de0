// The page's side of loading a model: the worker, the browser's image decoder, and the upload.
import { message } from './failure.js';
import { JobWorker } from './job-worker.js';

/** @import { SharedDevice } from './devices.js' */
/** @import { Figure, Message, Model } from './types.js' */

/** @type {ImageBitmapOptions} */
const AS_STORED = { colorSpaceConversion: 'none', premultiplyAlpha: 'none' };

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
  if (!imported.isLarge) end();
  /** @type {Promise<void> | undefined} */
  let simplifying;
  const simplify = async () => {
    if (!ending.signal.aborted) model.levels = (await worker.run('simplify', undefined, ending.signal).finally(end)).levels;
  };
  /** @type {Model} */
  const model = { ...imported, end, simplify: () => (simplifying ??= simplify()) };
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
  const { bitmaps, notices } = await decodeImages(model, shared.device.maxTextureSize());
  let uploaded;
  try {
    signal?.throwIfAborted();
    uploaded = await figure.upload(model.scene, bitmaps, AS_STORED);
    signal?.throwIfAborted();
    figure.showModel(uploaded);
  } finally {
    uploaded?.free();
    for (const bitmap of bitmaps) bitmap?.close();
  }
  await uploadLevels(figure, model);
  return [...model.notices, ...notices];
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
 */
async function decodeImages({ images }, maxSide) {
  /** @type {Message[]} */
  const notices = [];
  const decoding = images.map(async ({ name, blob, size, scale }) => {
    const shrink = Math.min(scale, maxSide / Math.max(...size));
    const [resizeWidth, resizeHeight] = size.map((side) => Math.max(1, Math.floor(side * shrink)));
    try {
      const bitmap = await createImageBitmap(blob, {
        ...AS_STORED,
        ...(shrink < 1 && { resizeWidth, resizeHeight, resizeQuality: 'high' }),
      });
      if (shrink < 1) notices.push(message('notice.scaledImage', { name, width: resizeWidth, height: resizeHeight }));
      return bitmap;
    } catch {
      notices.push(message('notice.unreadableImage', { name }));
      return null;
    }
  });
  return { bitmaps: await Promise.all(decoding), notices };
}
