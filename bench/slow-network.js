// Stands between a browser and a server, as a reader's connection would: files are gzipped, and share one slow link.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';

const ROUND_TRIP_MS = 40;
const PACKET_BYTES = 16_384;

/**
 * A file's first request also waits for it to be compressed, so a page should be opened once before it is timed.
 * @param {string} upstream
 * @param {number} megabits In a second.
 */
export async function slowNetwork(upstream, megabits) {
  /** @type {Map<string, Buffer>} */
  const compressed = new Map();
  let linkFreeAt = 0;
  const server = createServer(async ({ url = '' }, response) => {
    const [file] = await Promise.all([fetch(upstream + url), sleep(ROUND_TRIP_MS)]);
    const bytes = await file.bytes();
    const body = compressed.getOrInsertComputed(url, () => gzipSync(bytes, { level: 9 }));
    const own = { 'content-encoding': 'gzip', 'content-length': body.length, 'cache-control': 'max-age=600' };
    response.writeHead(file.status, { ...Object.fromEntries(file.headers), ...own });
    for (let start = 0; start < body.length; start += PACKET_BYTES) {
      const packet = body.subarray(start, start + PACKET_BYTES);
      // A timer that fires a little late must not slow the link.
      linkFreeAt = Math.max(linkFreeAt, performance.now() - 2) + (packet.length * 8) / (megabits * 1000);
      await sleep(Math.max(0, linkFreeAt - performance.now()));
      response.write(packet);
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://localhost:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`;
}
