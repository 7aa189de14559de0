// A reader's model, from its request to the device. It holds nothing of a device, so it outlives one.
import { ignore, message } from '../base/message.js';
import { decodeImages, startImageWorker } from './images.js';
import { JobWorker } from './jobs.js';

/** @import { Figure, Imported, Message, ModelSource } from '../base/types.js' */
/** @import { Device } from './devices.js' */

/** More notices of one kind than this become one. */
const MAX_ALIKE = 5;

export class Model {
  /** @type {Imported | undefined} */
  imported;
  /** @type {Uint8Array[] | undefined} Its levels of detail. */
  levels;
  /** @type {PromiseWithResolvers<import('../base/types.js').Message[]>} Gives its notices once it is on show. */
  shown = Promise.withResolvers();

  /** Ending it frees all that the importer held, and stops a file that is still being read. */
  #importer = new JobWorker();
  /** @type {Promise<void> | undefined} */
  #simplifying;

  /**
   * @param {ModelSource} source
   * @param {'page' | 'reader'} origin The `src` attribute, or anything else.
   */
  constructor(source, origin) {
    // A `FileList` is emptied when its input is.
    this.source = source instanceof FileList ? [...source] : source;
    this.origin = origin;
    this.shown.promise.catch(ignore);
  }

  /** @param {(share: number) => void} onProgress */
  async import(onProgress) {
    const importing = this.#importer.run('import', toRequest(this.source), onProgress);
    // It starts during the download, to be ready for the images.
    startImageWorker();
    this.imported = await importing;
    if (!this.imported.isLarge) this.#importer.end();
  }

  /** Makes `levels`, once. If that fails, it can be tried again. */
  simplify() {
    return (this.#simplifying ??= this.#importer.run('simplify', undefined).then(
      ({ levels }) => {
        this.levels = levels;
        this.#importer.end();
      },
      (cause) => {
        this.#simplifying = undefined;
        throw cause;
      },
    ));
  }

  /**
   * Puts all of it on the device, for the figure to show. The caller frees what this gives.
   * @param {Figure} figure
   * @param {Device} device
   */
  async upload(figure, device) {
    const { scene, images, notices } = /** @type {Imported} */ (this.imported);
    const { maxTextureSize: maxSide, compression } = device.gpu.features();
    const decoding = decodeImages({ images, maxSide, compression });
    // Pipelines compile while the images are decoded.
    const uploading = figure.upload(
      scene,
      decoding.then(({ decoded }) => decoded, ignore),
      this.levels,
    );
    const [files, uploaded] = await Promise.allSettled([decoding, uploading]);
    if (files.status === 'rejected') throw files.reason;
    if (uploaded.status === 'fulfilled')
      return { uploaded: uploaded.value, notices: gathered([...notices, ...files.value.notices]) };
    for (const strip of files.value.decoded.filter(Array.isArray).flat()) strip.close();
    throw uploaded.reason;
  }

  /** @param {unknown} cause What its load rejects with, if that is still under way. */
  close(cause = AbortSignal.abort().reason) {
    this.shown.reject(cause);
    this.#importer.end();
  }
}

/** @param {Message[]} notices A model may have thousands of one kind, and the first then speaks for all. */
const gathered = (notices) =>
  [...Map.groupBy(notices, ({ key }) => key).values()].flatMap((alike) =>
    alike.length > MAX_ALIKE ? [message('notice.more', { first: alike[0], count: alike.length - 1 })] : alike,
  );

/** @type {(source: unknown) => string | [path: string, file: File][]} */
function toRequest(source) {
  if ((typeof source === 'string' || source instanceof URL) && URL.canParse(source, document.baseURI)) {
    return new URL(source, document.baseURI).href;
  }
  if (!Array.isArray(source) || !source.every((file) => file instanceof File)) throw message('model.badSource');
  return source.map((file) => [file.webkitRelativePath || file.name, file]);
}
