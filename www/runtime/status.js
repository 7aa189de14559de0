// What the view and the panels see of a figure's lifecycle.
import { stalls } from '../base/download.js';
import { message } from '../base/message.js';

/** @import { Handle } from '../base/types.js' */
/** @import { Lifecycle } from './lifecycle.js' */

/**
 * @param {Lifecycle} life
 * @param {boolean} isDownloading It waits for a script or a language, of which the lifecycle knows nothing.
 * @returns {Omit<Handle['status'], 'finishedMeasurements'>}
 */
export function statusOf({ state, status, isVisible, reports, connection, contents, model }, isDownloading) {
  const isBusy = Boolean(model.incoming) || ['connecting', 'uploading'].includes(state);
  const isWaiting = isBusy || state === 'compiling' || isDownloading;
  const stalled = isWaiting ? [...stalls.urls].slice(0, 1).map((url) => message('download.stalled', { url })) : [];
  return {
    ...status,
    state,
    isVisible,
    revision: contents.revision,
    resets: contents.resets,
    draft: contents.draft,
    isAnswerStored: Boolean(contents.answer?.isStored),
    startFailure: reports.errorOf('state', 'task') ?? model.srcFailure,
    backend: reports.errorOf('device') ? undefined : connection.device?.backend,
    model: model.open && { source: model.open.source, origin: model.open.origin },
    progress: isBusy ? model.progress : undefined,
    reports: [...reports.all, ...stalled.map((it) => ({ kind: /** @type {const} */ ('notice'), messages: [it] }))],
  };
}
