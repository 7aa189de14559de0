// One worker with naga in it serves the whole page. It is replaced if a shader crashes it or keeps it too long.
import { JobWorker } from '../job-worker.js';

/** @import { JOBS } from '../worker.js' */

const TIME_LIMIT_MS = 5000;

/** @type {JobWorker | undefined} */
let worker;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Rejects if naga cannot be loaded, and gives nothing if the job was too much for it.
 * @template {'check' | 'substitute' | 'translate'} Job
 * @param {Job} job
 * @param {Parameters<(typeof JOBS)[Job]>[0]} input
 */
export function useTools(job, input) {
  const discard = () => void (worker = void worker?.end());
  const result = queue.then(async () => {
    const tools = (worker ??= new JobWorker());
    await tools.run('loadTools', undefined).catch((cause) => {
      discard();
      throw cause;
    });
    return tools.run(job, input, AbortSignal.timeout(TIME_LIMIT_MS)).catch(discard);
  });
  queue = result.catch(() => {});
  return result;
}
