// Reads one model and is then thrown away, so that a bad file cannot take a figure down, and its memory comes back.
import { asMessage, message } from '../failure.js';
import { loadImporter } from './wasm.js';

/** @import { ImageFile, Model } from '../types.js' */

/** @typedef {(bytes: number) => Promise<void>} Spend Throws once the model's files pass the limit. */
/** @typedef {{ file: Uint8Array, read: (uri: string) => Promise<Uint8Array> }} Source */

/**
 * @param {string | File[]} from
 * @returns {Promise<Model>}
 */
export async function importModel(from) {
  // The model downloads meanwhile.
  loadImporter().catch(() => {});
  let total = 0;
  /** @type {Spend} */
  const spend = async (bytes) => (await loadImporter()).Import.checkSize((total += bytes));
  const { file, read } = await (typeof from === 'string' ? fromUrl(from, spend) : fromFiles(from, spend));

  const model = new (await loadImporter()).Import(file);
  /** @type {{ uri: string, required: boolean }[]} */
  const requests = model.requests();
  await Promise.all(
    requests.map(async ({ uri, required }) => {
      try {
        model.provide(uri, await read(uri));
      } catch (cause) {
        // The importer gives its own notice of an image that is missing.
        if (required || !['model.missingFile', 'model.status', 'model.network'].includes(asMessage(cause).key)) throw cause;
      }
    }),
  );
  const [scene, notices, images, bytes] = model.finish();
  const withBlob = (/** @type {ImageFile} */ image, /** @type {number} */ i) => ({ ...image, blob: new Blob([bytes[i]]) });
  return { scene, notices, images: images.map(withBlob) };
}

/**
 * Nothing here touches the network, whatever the model's URIs say.
 * @param {File[]} files
 * @param {Spend} spend
 * @returns {Promise<Source>}
 */
async function fromFiles(files, spend) {
  const { Import } = await loadImporter();
  const names = files.map((file) => file.name);
  const read = async (/** @type {File} */ file) => {
    await spend(file.size);
    const bytes = await file.arrayBuffer().catch(() => {
      throw message('model.unreadable', { name: file.name });
    });
    return new Uint8Array(bytes);
  };
  return { file: await read(files[Import.findModel(names)]), read: (uri) => read(files[Import.findFile(uri, names)]) };
}

/**
 * @param {string} url
 * @param {Spend} spend
 * @returns {Promise<Source>}
 */
async function fromUrl(url, spend) {
  // After a redirect, the model's files lie beside where it really is.
  const { bytes, base } = await download(url, undefined, spend);
  return { file: bytes, read: async (uri) => (await download(uri, base, spend)).bytes };
}

/**
 * @param {string} url
 * @param {string | undefined} base
 * @param {Spend} spend
 */
async function download(url, base, spend) {
  try {
    const response = await fetch(new URL(url, base));
    if (!response.ok) throw message('model.status', { url: response.url, status: response.status });
    // The stated length refuses a huge file at once. Counting catches one that is compressed, or states none.
    const stated = Number(response.headers.get('content-length'));
    await spend(stated);
    const chunks = [];
    let received = 0;
    for (const reader = response.body?.getReader(); reader; ) {
      const { value } = await reader.read();
      if (!value) break;
      chunks.push(value);
      received += value.length;
      if (received > stated) await spend(Math.min(value.length, received - stated));
    }
    const bytes = new Uint8Array(await new Blob(chunks).arrayBuffer());
    return { bytes, base: response.url };
  } catch (cause) {
    throw cause instanceof TypeError ? message('model.network', { url }) : cause;
  }
}
