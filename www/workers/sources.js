// Where a model's files come from: the reader's disk, a server, or an archive from either.
import { message } from '../failure.js';
import { loadFolders, loadImporter } from './wasm.js';

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{ file: Bytes, read: (uri: string) => Promise<Bytes> }} Source */
/** @typedef {{ name: string, span: [number, number], size: number, gzip: [number[], number[]] | null }} Entry */

/** Counts a model's bytes, against the limit and for the progress bar. */
class Tally {
  #expected = 0;
  #received = 0;

  /** @param {number} bytes */
  async expect(bytes) {
    const total = (this.#expected += bytes);
    (await loadImporter()).Import.checkSize(total);
  }

  /**
   * The stated length refuses a huge file at once. Counting catches one that is larger than it says.
   * @param {ReadableStream<Bytes> | null} stream
   * @param {number} stated
   */
  async collect(stream, stated) {
    await this.expect(stated);
    const chunks = [];
    let length = 0;
    for (const reader = stream?.getReader(); reader; ) {
      const { value } = await reader.read();
      if (!value) break;
      chunks.push(value);
      length += value.length;
      if (length > stated) await this.expect(Math.min(value.length, length - stated));
      if (stated) postMessage({ progress: (this.#received += value.length) / this.#expected });
    }
    const bytes = new Uint8Array(length);
    chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
    return bytes;
  }
}

/**
 * @param {string | [path: string, file: File][]} from
 * @returns {Promise<Source>}
 */
export async function openSource(from) {
  const source = await (typeof from === 'string' ? fromUrl(from) : fromFiles(from));
  // Every .zip starts with "PK", and no other file needs that download.
  const entries = source.file[0] === 0x50 && (await loadFolders()).Folder.listArchive(source.file);
  return entries ? fromArchive(source.file, entries) : source;
}

/**
 * Nothing here touches the network, whatever the model's URIs say.
 * @param {string[]} names
 * @param {(index: number) => Promise<Bytes>} read
 * @returns {Promise<Source>}
 */
async function fromFolder(names, read) {
  const folder = new (await loadFolders()).Folder(names);
  return { file: await read(folder.model()), read: (uri) => read(folder.find(uri)) };
}

/** @param {[path: string, file: File][]} files */
function fromFiles(files) {
  const tally = new Tally();
  return fromFolder(files.map(([path]) => path), async (index) => {
    const [name, file] = files[index];
    await tally.expect(file.size);
    return new Uint8Array(await file.arrayBuffer().catch(() => Promise.reject(message('model.unreadable', { name }))));
  });
}

/**
 * @param {Bytes} archive
 * @param {Entry[]} entries
 */
function fromArchive(archive, entries) {
  const tally = new Tally();
  return fromFolder(entries.map(({ name }) => name), async (index) => {
    const { span, size, gzip } = entries[index];
    const data = archive.subarray(...span);
    if (!gzip) return tally.expect(data.length).then(() => data);
    const packed = new Blob([new Uint8Array(gzip[0]), data, new Uint8Array(gzip[1])]).stream();
    return tally.collect(packed.pipeThrough(new DecompressionStream('gzip')), size).catch((cause) => {
      throw cause instanceof TypeError ? message('zip.damaged') : cause;
    });
  });
}

/**
 * @param {string} url
 * @returns {Promise<Source>}
 */
async function fromUrl(url) {
  const tally = new Tally();
  /** @type {(path: string, base?: string) => Promise<[Bytes, string]>} */
  const download = async (path, base) => {
    try {
      const response = await fetch(new URL(path, base));
      if (!response.ok) throw message('model.status', { url: response.url, status: response.status });
      return [await tally.collect(response.body, Number(response.headers.get('content-length'))), response.url];
    } catch (cause) {
      throw cause instanceof TypeError ? message('model.network', { url: path }) : cause;
    }
  };
  // After a redirect, the model's files lie beside where it really is.
  const [file, base] = await download(url);
  return { file, read: async (uri) => (await download(uri, base))[0] };
}
