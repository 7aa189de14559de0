// Pipeline constants: their map, the code that they leave, and what each variant cost to create.
import { ignore } from '../../base/message.js';
import { make } from '../../ui/dom.js';
import { latestOnly } from '../../base/latest-only.js';
import { showListing } from '../../ui/listing.js';
import { milliseconds } from '../../ui/words.js';
import { hint, listing, section, table } from '../shared/pieces.js';

/** @import { MakePanel } from '../index.js' */

/** @typedef {[key: string, value: number][]} Constants */

const MAX_ROWS = 6;

const asCode = (/** @type {Constants} */ constants) =>
  `{ ${constants.map(([key, value]) => `${key}: ${value}`).join(', ')} }`;

/** @type {MakePanel} */
export function constantsPanel({ figure, lesson, text }) {
  const [map, count, rows, code] = [
    make('code'),
    make('p', { role: 'status' }),
    make('div'),
    listing(text.of('constants.substituted')),
  ];
  /** @type {Record<string, { firstMs: number, cachedMs: number } | null>} Each variant so far, with its times once known. */
  const variants = ((figure.results[lesson.id] ??= {}).variants ??= {});
  let shown = '';

  const update = latestOnly(async () => {
    /** @type {{ source?: string, constants?: Constants }} */
    const { source, constants } = (await figure.ask('constants').catch(ignore)) ?? {};
    if (!source || !constants) return;
    variants[(shown = asCode(constants))] ??= null;
    map.textContent = `constants: ${shown}`;
    count.textContent = text.of('constants.count', { count: Object.keys(variants).length });
    const cells = Object.entries(variants).map(([key, times]) => [
      key,
      ...[times?.firstMs, times?.cachedMs].map((ms) => milliseconds(text, ms)),
    ]);
    rows.replaceChildren(
      table(['constants', text.of('constants.first'), text.of('constants.cached')], cells.slice(-MAX_ROWS)),
    );
    const listings = await figure
      .useShaderTools('substitute', [source, constants])
      .catch((cause) => void (code.textContent = text.error(cause).message));
    if (listings) showListing(code, listings[1], listings[0]);
  });

  // Once the settings are at rest, so that a drag is not slowed by it.
  const showStats = latestOnly(async () => {
    const variant = shown;
    if (variant) variants[variant] ??= await figure.measure('creation').catch(() => null);
    update();
  });

  const columns = [
    section(text.of('constants.title'), make('p', {}, map), count, rows, hint(text.of('constants.method'))),
    section(text.of('constants.substituted'), code, hint(text.of('constants.notTheDriver'))),
  ];
  return { parts: [make('div', { className: 'columns' }, ...columns)], update, showStats };
}
