// Decodes a model's images for one device. On the page's own thread, a large one would stall it for 100 ms and more.
import { message } from '../base/message.js';
import { loadWasm } from './parts.js';

/** @import { Jobs, Message, Mips, Wasm } from '../base/types.js' */

/** @type {ImageBitmapOptions} */
const AS_STORED = { colorSpaceConversion: 'none', premultiplyAlpha: 'none' };

/** WebGL2 uploads an image in one call, which takes about 10 ms for so many. */
const STRIP_PIXELS = 2048 * 1024;

/** @type {Jobs['decode']} */
export async function decodeImages({ images, maxSide, compression }) {
  const transcoder = images.some(({ isKtx2 }) => isKtx2) ? await loadWasm('transcoder') : undefined;
  /** @type {Message[]} */
  const notices = [];
  const decoding = images.map(async ({ name, blob, size, scale, isKtx2 }) => {
    const shrink = Math.min(scale, maxSide / Math.max(...size));
    const [width, height] = size.map((side) => Math.max(1, Math.floor(side * shrink)));
    try {
      const mips =
        isKtx2 && transcoder && transcode(transcoder, await blob.arrayBuffer(), compression, Math.max(width, height));
      if (mips && mips.levels.length > 1) {
        if (shrink < 1) notices.push(message('notice.scaledImage', { name, width: mips.width, height: mips.height }));
        return mips;
      }
      // A KTX2 image with one level goes on as any other: it is scaled here, and the mipmap pass draws its mips.
      const source = mips ? new ImageData(new Uint8ClampedArray(mips.levels[0].buffer), mips.width) : blob;
      const image = await createImageBitmap(source, {
        ...AS_STORED,
        ...(shrink < 1 && { resizeWidth: width, resizeHeight: height, resizeQuality: 'high' }),
      });
      if (shrink < 1) notices.push(message('notice.scaledImage', { name, width, height }));
      return await inStrips(image);
    } catch {
      notices.push(message('notice.unreadableImage', { name }));
      return [];
    }
  });
  return { decoded: await Promise.all(decoding), notices };
}

/** @type {(transcoder: Wasm, file: ArrayBuffer, compression: string | null, maxSide: number) => Mips} */
function transcode(transcoder, file, compression, maxSide) {
  const transcoded = transcoder.transcode(new Uint8Array(file), compression, maxSide);
  if (!transcoded) throw new Error('Not transcoded');
  const { width, height, isCompressed, levels } = transcoded;
  transcoded.free();
  return { width, height, isCompressed, levels: /** @type {Mips['levels']} */ (levels) };
}

/** @param {ImageBitmap} image */
function inStrips(image) {
  const { width, height } = image;
  const rows = Math.floor(STRIP_PIXELS / width);
  if (rows >= height) return [image];
  const strips = [];
  for (let top = 0; top < height; top += rows) {
    strips.push(createImageBitmap(image, 0, top, width, Math.min(rows, height - top), AS_STORED));
  }
  return Promise.all(strips).finally(() => image.close());
}
