// The bytes of one file of a `.zip`, whose entries src/import/files/archive.rs has listed.
import { message } from '../base/message.js';

/** @import { Message } from '../base/types.js' */

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{ name: string, span: [number, number], size: number, gzip: [number[], number[]] | null, fault: Message | null }} Entry */

/** A piece is inflated whole before it is counted, and may grow a thousandfold. */
const PIECE_BYTES = 64 << 10;

export const bytesOf = async (/** @type {Response | Blob} */ whole) => new Uint8Array(await whole.arrayBuffer());

/**
 * @param {Bytes} archive
 * @param {Entry} entry
 * @param {(received: number, stated: number) => unknown} count It throws to refuse a file that is too large.
 */
export async function unpack(archive, { span, size, gzip, fault }, count) {
  if (fault) throw fault;
  const data = archive.subarray(...span);
  await count(0, gzip ? size : data.length);
  if (!gzip) return data;
  /** @type {Bytes[]} */
  const chunks = [];
  let received = 0;
  const write = async (/** @type {Bytes} */ chunk) => {
    chunks.push(chunk);
    await count((received += chunk.length), size);
  };
  await streamOf([new Uint8Array(gzip[0]), ...piecesOf(data), new Uint8Array(gzip[1])])
    .pipeThrough(new DecompressionStream('gzip'))
    .pipeTo(new WritableStream({ write }))
    .catch((cause) => {
      throw cause instanceof TypeError ? message('zip.damaged') : cause;
    });
  return chunks.length === 1 ? chunks[0] : bytesOf(new Blob(chunks));
}

/** @param {Bytes} data */
const piecesOf = (data) =>
  Array.from({ length: Math.ceil(data.length / PIECE_BYTES) }, (_, i) =>
    data.subarray(i * PIECE_BYTES, (i + 1) * PIECE_BYTES),
  );

/** @param {Bytes[]} pieces A `Blob` would make this too, but costs a millisecond, and an archive may hold thousands. */
const streamOf = (pieces) =>
  new ReadableStream({
    start(stream) {
      for (const piece of pieces) stream.enqueue(piece);
      stream.close();
    },
  });
