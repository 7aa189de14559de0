// Reads one model and is then thrown away, so that a bad file cannot take a figure down, and its memory comes back.
import { asMessage, isMessage, message } from '../failure.js';
import { openSource } from './sources.js';
import { loadDecoder, loadImporter, loadSimplifier } from './wasm.js';

/** @import { Decoding, ImageFile, Imported } from '../types.js' */

/** @type {import('../../pkg/pipeline_lab.js').ImportedScene} */
let scene;

/** The levels of detail of the model that was imported. */
export const simplifyModel = async () => ({ levels: (await loadSimplifier()).makeLevels(scene.parts()) });

/**
 * @param {Parameters<typeof openSource>[0]} from
 * @returns {Promise<Imported>}
 */
export async function importModel(from) {
  // The model downloads meanwhile.
  loadImporter().catch(() => {});
  const { file, read } = await openSource(from);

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
  for (const [place, decoding, bytes] of /** @type {[string, Decoding, Uint8Array][]} */ (model.compressed())) {
    const decode = await loadDecoder(decoding.decoder);
    try {
      decode(model, decoding, bytes);
    } catch (cause) {
      throw isMessage(cause) ? cause : message('model.undecodable', { place, decoder: decoding.decoder });
    }
  }
  const [imported, notices, files, bytes, isLarge] = model.finish();
  const images = files.map((/** @type {ImageFile} */ image, /** @type {number} */ i) => ({ ...image, blob: new Blob([bytes[i]]) }));
  scene = imported;
  return { scene: scene.parts(), notices, images, isLarge };
}
