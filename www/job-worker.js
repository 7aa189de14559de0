// The page's side of worker.js.
import { message } from './failure.js';

/** @import { JOBS } from './worker.js' */

export class JobWorker {
  #worker = start();
  /** @type {((share: number) => void) | undefined} */
  onProgress;

  /**
   * One at a time.
   * @template {keyof typeof JOBS} Job
   * @param {Job} job
   * @param {Parameters<(typeof JOBS)[Job]>[0]} input
   * @param {AbortSignal} [signal]
   * @returns {Promise<Awaited<ReturnType<(typeof JOBS)[Job]>>>}
   */
  run(job, input, signal) {
    return new Promise((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason));
      this.#worker.onmessage = ({ data }) => {
        if ('progress' in data) this.onProgress?.(data.progress);
        else if (data.failure) reject(data.failure);
        else resolve(data.result);
      };
      this.#worker.onerror = (event) => {
        event.preventDefault();
        reject(message('worker.refused'));
      };
      this.#worker.postMessage({ job, input });
    });
  }

  end() {
    this.#worker.terminate();
  }
}

function start() {
  if (new URL(import.meta.url).origin === self.origin) {
    return new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  }
  // A worker cannot start from another origin, but can import from one.
  const address = JSON.stringify(new URL('./worker.js', import.meta.url));
  const script = `onmessage = (event) => import(${address}).then((worker) => worker.run(event), reportError);`;
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  const worker = new Worker(url);
  URL.revokeObjectURL(url);
  return worker;
}
