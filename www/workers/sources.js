// Where a model's files come from: the reader's disk, a server, or an archive from either.
import { download } from '../base/download.js';
import { message } from '../base/message.js';
import { bytesOf, unpack } from './archives.js';
import { loadWasm } from './parts.js';

/** @import { Bytes, Entry } from './archives.js' */

/** @typedef {{ name: string, file: Bytes, read: (uri: string) => Promise<Bytes> }} Source */
/** @typedef {(file: string, received: number, stated: number) => Promise<void>} Count */

/**
 * Counts a model's bytes, against the limit and for the progress bar. A file's stated length refuses a huge one at
 * once, and counting catches one that is larger than it says.
 * @param {(share: number) => void} [onProgress]
 * @returns {Count}
 */
function byteCounter(onProgress) {
  /** @type {Map<string, [number, number]>} By file, since a download that is tried again starts from 0. */
  const counted = new Map();
  let [allReceived, allExpected] = [0, 0];
  return async (file, received, stated) => {
    const [earlierReceived, earlierExpected] = counted.get(file) ?? [0, 0];
    const expected = Math.max(received, stated);
    counted.set(file, [received, expected]);
    allReceived += received - earlierReceived;
    allExpected += expected - earlierExpected;
    if (stated) onProgress?.(allReceived / allExpected);
    (await loadWasm('import')).Import.checkSize(allExpected);
  };
}

/**
 * @param {string | [path: string, file: File][]} from
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Source>}
 */
export async function openSource(from, onProgress) {
  const source = await (typeof from === 'string'
    ? fromUrl(from, byteCounter(onProgress))
    : fromFiles(from, byteCounter()));
  const entries = (await loadWasm('import')).Folder.listArchive(source.file);
  return entries ? fromArchive(source.file, entries, byteCounter(onProgress)) : source;
}

/**
 * Nothing here touches the network, whatever the model's URIs say.
 * @type {(names: string[], read: (index: number) => Promise<Bytes>) => Promise<Source>}
 */
async function fromFolder(names, read) {
  const folder = new (await loadWasm('import')).Folder(names);
  return { name: names[folder.model()], file: await read(folder.model()), read: (uri) => read(folder.find(uri)) };
}

/** @type {(files: [path: string, file: File][], count: Count) => Promise<Source>} */
function fromFiles(files, count) {
  let reads = 0;
  const names = files.map(([path]) => path);
  return fromFolder(names, async (index) => {
    const [name, file] = files[index];
    await count(`${reads++}`, 0, file.size);
    return bytesOf(file).catch(() => Promise.reject(message('model.unreadable', { name })));
  });
}

/** @type {(archive: Bytes, entries: Entry[], count: Count) => Promise<Source>} */
function fromArchive(archive, entries, count) {
  let reads = 0;
  const names = entries.map(({ name }) => name);
  return fromFolder(names, (index) => {
    const read = `${reads++}`;
    return unpack(archive, entries[index], (...bytes) => count(read, ...bytes));
  });
}

/** @type {(url: string, count: Count) => Promise<Source>} */
async function fromUrl(url, count) {
  // After a redirect, the model's files lie beside where it really is.
  let base = '';
  /** @param {string} uri */
  const read = async (uri) => {
    if (!URL.canParse(uri, base || undefined)) throw message('model.missingFile', { name: uri });
    const readWhole = (/** @type {Response} */ response) => ((base ||= response.url), bytesOf(response));
    return download(new URL(uri, base || undefined), readWhole, (...bytes) => count(uri, ...bytes));
  };
  return { name: url.startsWith('data:') ? 'data:' : url, file: await read(url), read };
}
