// The bytes of one file of a `.zip`, whose entries src/import/files/archive.rs has listed.
import { message } from '../base/message.js';

/** @import { Message } from '../base/types.js' */

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{ name: string, span: [number, number], size: number, gzip: [number[], number[]] | null, fault: Message | null }} Entry */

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
  const packed = new Blob([new Uint8Array(gzip[0]), data, new Uint8Array(gzip[1])]).stream();
  await packed
    .pipeThrough(new DecompressionStream('gzip'))
    .pipeTo(new WritableStream({ write }))
    .catch((cause) => {
      throw cause instanceof TypeError ? message('zip.damaged') : cause;
    });
  return bytesOf(new Blob(chunks));
}
