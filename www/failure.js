/** @import { Message } from './types.js' */

/**
 * @param {string} key
 * @param {Record<string, unknown>} [args]
 * @returns {Message}
 */
export const message = (key, args = {}) => ({ key, args: Object.entries(args) });

/**
 * @param {unknown} value
 * @returns {value is Message}
 */
export const isMessage = (value) => Object(value) === value && 'key' in Object(value) && 'args' in Object(value);

/**
 * Anything that was thrown, as a message.
 * @param {unknown} cause
 */
export const asMessage = (cause) => (isMessage(cause) ? cause : message('unexpected', { reason: String(cause) }));

/** @param {unknown} cause */
export const isAbort = (cause) => cause instanceof DOMException && cause.name === 'AbortError';

/** @param {Message} failure Whether a second try may go better. */
export const canPass = ({ key }) => ['build.download', 'worker.refused', 'model.network', 'model.status', 'device.outOfMemory'].includes(key);

/** @type {<T>(work: Promise<T>) => Promise<T | undefined>} For work whose failure has been shown already. */
export const quietly = (work) => work.catch(() => undefined);
