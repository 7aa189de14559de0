// How passes, times and counts are written, wherever they show.

/** @import { Text } from '../base/text.js' */
/** @import { Handle } from '../base/types.js' */

/** @type {(figure: Handle, name: string) => string} In a reader's frame, a pass goes by the reader's own label. */
export const passTitle = ({ lesson, text }, name) => (lesson?.hasFrame ? name : text.of(`pass.${name}`));

/** @type {(text: Text, ms?: number) => string} */
export const milliseconds = (text, ms) =>
  ms === undefined ? '–' : `${text.number(ms, { maximumSignificantDigits: ms < 10 ? 2 : 4 })} ms`;

/** @type {(text: Text, bytes: number) => string} */
export const mebibytes = (text, bytes) => `${text.number(bytes / 2 ** 20, { maximumFractionDigits: 1 })} MiB`;

/** @type {(text: Text, ratio: number) => string} */
export const twoDecimals = (text, ratio) => text.number(ratio, { minimumFractionDigits: 2, maximumFractionDigits: 2 });

/** @type {(text: Text, key: string, value: unknown) => string | undefined} The lab's word for a setting's value. */
export const valueName = (text, key, value) => text.find(`value.${key}.${value}`) ?? text.find(`value.${value}`);
