// Reads students' files, loose or in archives, into a gradebook. src/grading/ makes sense of them.
import { bytesOf, unpack } from './archives.js';
import { loadWasm } from './parts.js';

/** @import { Jobs } from '../base/types.js' */
/** @import { Bytes, Entry } from './archives.js' */

/** A learning system's archive may hold an archive from a student. One within that could go on for ever. */
const MAX_DEPTH = 2;
/** Of an archive that the teacher chose. It is read whole. */
const MAX_ARCHIVE_BYTES = 1 << 30;
/** A `.docx` has the first, and an `.odt` the second. Each is an archive, but stands for one file. */
const DOCUMENT_MARKS = ['[Content_Types].xml', 'META-INF/manifest.xml'];
const TOO_LARGE = Symbol();

/** @type {Jobs['readHandIns']} */
export async function readHandIns({ tasks, files }) {
  const { Folder, Gradebook } = await loadWasm('import');
  const book = new Gradebook(tasks);

  /** @type {(...sizes: number[]) => void} */
  const checkSize = (...sizes) => {
    if (Math.max(...sizes) > Gradebook.maxFileBytes()) throw TOO_LARGE;
  };

  /** @type {(document: Bytes, entries: Entry[]) => Promise<Bytes>} Its XML parts, one after another. */
  async function textOfDocument(document, entries) {
    let text = new Blob();
    for (const entry of entries.filter(({ name }) => name.endsWith('.xml')))
      text = new Blob([text, await unpack(document, entry, (...sizes) => checkSize(text.size + Math.max(...sizes)))]);
    return bytesOf(text);
  }

  /** @type {(path: string, read: () => Promise<Bytes>, depth: number) => Promise<void>} */
  async function add(path, read, depth) {
    if (Gradebook.isClutter(path)) return;
    try {
      const bytes = await read();
      /** @type {Entry[] | undefined} */
      const entries = Folder.listArchive(bytes);
      if (entries?.some(({ name }) => DOCUMENT_MARKS.includes(name)))
        return book.addFile(path, await textOfDocument(bytes, entries));
      // An empty archive would otherwise leave no trace.
      if (!entries?.length || depth === MAX_DEPTH) return (checkSize(bytes.length), book.addFile(path, bytes));
      for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name)))
        await add(`${path}/${entry.name}`, () => unpack(bytes, entry, checkSize), depth + 1);
    } catch (cause) {
      book.addUnread(path, cause === TOO_LARGE);
    }
  }

  for (const [path, file] of files.sort(([a], [b]) => a.localeCompare(b)))
    await add(path, () => (file.size > MAX_ARCHIVE_BYTES ? Promise.reject(TOO_LARGE) : bytesOf(file)), 0);
  const contents = book.contents();
  book.free();
  return contents;
}

/** @type {Jobs['gradesAsCsv']} */
export const gradesAsCsv = async (table) => (await loadWasm('import')).Gradebook.csv(JSON.stringify(table));
