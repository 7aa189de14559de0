/** @import { Text } from '../text.js' */
/** @import { Figure } from '../types.js' */

/**
 * What the canvas shows, for a reader who cannot see it: the scene, and each setting that is not as usual.
 * @param {Figure} figure
 * @param {string} lesson
 * @param {Text} text
 * @param {boolean} isStale
 */
export function describe(figure, lesson, text, isStale) {
  const [settings, schema] = [figure.shown(), figure.schema()];
  const word = (/** @type {string} */ key, /** @type {unknown} */ otherwise) => (text.has(key) ? text.of(key) : otherwise);
  const changes = Object.entries(settings)
    .filter(([key, value]) => !['playing', 'time'].includes(key) && `${value}` !== `${schema[key].default}`)
    .map(([key, value]) => {
      const brief = key === 'shader' ? '…' : [value].flat().map((it) => (typeof it === 'number' ? Number(it.toFixed(2)) : `${it}`)).join(' ');
      return `${word(`label.${key}`, key)}: ${word(`value.${key}.${value}`, word(`value.${value}`, brief))}`;
    });
  const sentences = [
    text.of(`lesson.${figure.subject?.() ?? lesson}.picture`),
    changes.length && text.of('canvas.changed', { list: changes.join('; ') }),
    isStale && `${text.of('stale')}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}
