// The page's side of loading a model: the worker, and the browser's image decoder.
import { message } from './failure.js';
import { JobWorker } from './job-worker.js';

/** @import { Message, Model } from './types.js' */

/**
 * @param {unknown} source A URL, or files.
 * @param {AbortSignal} signal
 * @returns {Promise<Model>}
 */
export async function importModel(source, signal) {
  const request = toRequest(source);
  const worker = new JobWorker();
  try {
    return await worker.run('import', request, signal);
  } finally {
    worker.end();
  }
}

/** @param {unknown} source */
function toRequest(source) {
  if (typeof source === 'string' || source instanceof URL) {
    if (URL.canParse(source, document.baseURI)) return new URL(source, document.baseURI).href;
  } else if (Array.isArray(source) || source instanceof FileList) {
    const files = [...source];
    if (files.every((file) => file instanceof File)) return files;
  }
  throw message('model.badSource');
}

/**
 * @param {Model} model
 * @param {number} maxSide The device's limit.
 */
export async function decodeImages({ images }, maxSide) {
  /** @type {Message[]} */
  const notices = [];
  const decoding = images.map(async ({ name, blob, size, scale }) => {
    const shrink = Math.min(scale, maxSide / Math.max(...size));
    const [resizeWidth, resizeHeight] = size.map((side) => Math.max(1, Math.floor(side * shrink)));
    try {
      const bitmap = await createImageBitmap(blob, {
        colorSpaceConversion: 'none',
        premultiplyAlpha: 'none',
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
