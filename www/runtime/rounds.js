// The page's part in a measurement. Rust runs the rounds, and asks here whether to go on and whether a round counts.
import { message } from '../base/message.js';

/** @import { Basis, MeasureOptions, MeasurementHost, ModelSource } from '../base/types.js' */
/** @import { Device } from './devices.js' */
/** @import { Lifecycle } from './lifecycle.js' */

/** @type {(source?: ModelSource) => string | null} */
const nameOf = (source) =>
  typeof source === 'object' && 'length' in source
    ? Array.from(source, (file) => file.name).join(' ')
    : (source?.toString() ?? null);

/** @type {(life: Lifecycle) => Basis} */
export function basisOf({ figure, contents: { lesson }, connection: { device }, model }) {
  const { settings, model: triangles } = figure.save();
  return {
    scene: JSON.stringify([lesson?.id, device?.backend, triangles && nameOf(model.open?.source), triangles]),
    settings: JSON.stringify(lesson?.controls.map(({ key, affectsTiming }) => affectsTiming && settings[key])),
  };
}

/** @type {(life: Lifecycle, device: Device, name: string, options: MeasureOptions) => Promise<{ basis: Basis, result: any }>} */
export async function measure(life, device, name, { signal, onProgress, perform, ...options }) {
  const [basis, ended] = [basisOf(life), new AbortController()];
  let [revision, wasHidden, wake] = [life.contents.revision, false, () => {}];
  document.addEventListener('visibilitychange', () => ((wasHidden = true), wake()), ended);
  signal?.addEventListener('abort', () => wake(), ended);
  /** @type {MeasurementHost} */
  const host = {
    async ready() {
      while (document.hidden && !signal?.aborted) await new Promise((resolve) => (wake = () => resolve(undefined)));
      signal?.throwIfAborted();
      if (device.isLost) throw message('device.lost');
      if (JSON.stringify(basisOf(life)) !== JSON.stringify(basis)) throw message('measure.changed');
      [revision, wasHidden] = [life.contents.revision, false];
    },
    // A resize is one of the things that raise the revision.
    wasDisturbed: () => wasHidden || revision !== life.contents.revision,
    report(share) {
      try {
        onProgress?.(share);
      } catch (error) {
        reportError(error);
      }
    },
    perform: async (task) => perform?.(task),
  };
  const { backend, adapter } = device;
  const model = life.figure.save().model ? nameOf(life.model.open?.source) : null;
  const about = { backend, adapter, model, date: new Date().toISOString(), browser: navigator.userAgent };
  try {
    return { basis, result: await life.figure.measure(name, options, about, host) };
  } finally {
    ended.abort();
  }
}
