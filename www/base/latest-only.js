/**
 * Calls that come while `work` is under way are answered by one more run, so the last is always answered.
 * @param {() => Promise<void>} work
 */
export function latestOnly(work) {
  let [busy, due] = [false, false];
  return async () => {
    due = true;
    if (busy) return;
    busy = true;
    try {
      while (due) {
        due = false;
        await work();
      }
    } finally {
      busy = false;
    }
  };
}
