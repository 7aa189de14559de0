// Reads one model and is then thrown away, so that a bad file cannot take a figure down, and its memory comes back.
import { asMessage, ignore, isMessage, message } from '../base/message.js';
import { loadDecoder, loadWasm } from './parts.js';
import { openSource } from './sources.js';

/** @import { Decoding, ImageFile, Jobs, Message } from '../base/types.js' */

/** Thousands at once would wait in the browser's queue until they all counted as stalled. */
const FILES_AT_ONCE = 64;

/** @type {import('../../pkg/pipeline_lab.js').ImportedScene} */
let scene;

/** @type {Jobs['simplify']} The levels of detail of the model that was imported. */
export const simplifyModel = async () => ({ levels: (await loadWasm('simplify')).makeLevels(scene.parts()) });

/** @type {(why: Message) => boolean} */
const isMissing = ({ key, args }) =>
  key === 'model.missingFile' || [404, 410].includes(Number(Object.fromEntries(args).status));

/** @type {Jobs['import']} */
export async function importModel(from, onProgress) {
  // The model downloads meanwhile.
  loadWasm('import').catch(ignore);
  const { name, file, read } = await openSource(from, onProgress);

  const { Import } = await loadWasm('import');
  const model = await Promise.try(() => new Import(file)).catch((why) =>
    Promise.reject(isMessage(why) ? message('model.inFile', { name, why }) : why),
  );
  /** @type {Map<unknown, Message>} Why each image that may well exist could not be fetched, by its name. */
  const unfetched = new Map();
  /** @type {{ uri: string, name: string, required: boolean }[]} */
  const requests = model.requests();
  const waiting = requests.values();
  const readInTurn = async () => {
    for (const { uri, name, required } of waiting) {
      try {
        model.provide(uri, await read(uri));
      } catch (cause) {
        const why = asMessage(cause);
        if (required || !(isMissing(why) || why.key.startsWith('download.'))) throw cause;
        if (!isMissing(why)) unfetched.set(name, why);
      }
    }
  };
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, readInTurn));

  for (const [place, decoding, bytes] of /** @type {[string, Decoding, Uint8Array][]} */ (model.compressed())) {
    const decode = await loadDecoder(decoding.decoder);
    try {
      decode(model, decoding, bytes);
    } catch (cause) {
      throw isMessage(cause) ? cause : message('model.undecodable', { place, decoder: decoding.decoder });
    }
  }
  const [imported, notices, files, bytes, isLarge] = model.finish();
  const images = files.map((/** @type {ImageFile} */ image, /** @type {number} */ i) => ({
    ...image,
    blob: new Blob([bytes[i]]),
  }));
  /** @param {Message} notice The importer calls missing every image that it was not given. */
  const withCause = (notice) => {
    const { name } = Object.fromEntries(notice.args);
    const why = notice.key === 'notice.missingImage' && unfetched.get(name);
    return why ? message('notice.unfetchedImage', { name, why }) : notice;
  };
  scene = imported;
  return { scene: scene.parts(), notices: notices.map(withCause), images, isLarge };
}
