// Has workers decode a model's images. The browser's own decoders use every core, but the KTX2 transcoder uses one.
import { ignore } from '../base/message.js';
import { JobWorker } from './jobs.js';

/** @import { Jobs } from '../base/types.js' */

/** @typedef {Parameters<Jobs['decode']>[0]} Request */

const MAX_WORKERS = 4;
/** Transcoding so many takes about as long as starting a worker. */
const TEXELS_PER_WORKER = 2048 * 1024;

/** Once started, each stays for as long as the page does, so a model can return to a device while the reader is offline. */
const workers = Array.from({ length: MAX_WORKERS }, () => new JobWorker());

export function startImageWorker() {
  workers[0].run('decode', { images: [], maxSide: 0, compression: null }).catch(ignore);
}

/** @type {(request: Request) => ReturnType<Jobs['decode']>} */
export async function decodeImages({ images, ...device }) {
  const texels = images.reduce((sum, { isKtx2, size }) => sum + (isKtx2 ? size[0] * size[1] : 0), 0);
  const wanted = Math.max(1, Math.floor(texels / TEXELS_PER_WORKER));
  const count = Math.min(wanted, images.length, navigator.hardwareConcurrency, MAX_WORKERS);
  // They are dealt out like cards.
  const dealt = workers
    .slice(0, count)
    .map((worker, seat) => worker.run('decode', { ...device, images: images.filter((_, at) => at % count === seat) }));
  const hands = await Promise.all(dealt);
  return {
    decoded: images.map((_, at) => hands[at % count].decoded[Math.floor(at / count)]),
    notices: hands.flatMap(({ notices }) => notices),
  };
}
