// The `overrides` lesson: the constants map, the code that it leaves, and what each variant cost to create.
import { latestOnly } from '../inspector/latest-only.js';
import { showListing } from '../inspector/listing.js';
import { useTools } from '../shader/tools.js';
import { make } from '../ui/dom.js';
import { milliseconds } from '../inspector/strip.js';
import { listing, section, table } from './pieces.js';

/** @import { Context, Panel } from './index.js' */

/** @typedef {[key: string, value: number][]} Constants */

const MAX_ROWS = 6;

const asCode = (/** @type {Constants} */ constants) => `{ ${constants.map(([key, value]) => `${key}: ${value}`).join(', ')} }`;

/** @type {(context: Context) => Panel} */
export function constantsPanel({ lab, driver, text }) {
  const [map, count, variants, code] = [make('code'), make('p', { role: 'status' }), make('div'), listing(text.of('constants.substituted'))];
  /** @type {Map<string, number[]>} */
  const times = new Map();

  /** @returns {Promise<[source: string, shown: Constants, all: Constants[]]>} */
  const read = () => driver.use((figure) => figure.constants());

  const update = latestOnly(async () => {
    const [source, constants, all] = await read().catch(() => []);
    if (!source || !constants || !all) return;
    map.textContent = `constants: ${asCode(constants)}`;
    count.textContent = text.of('constants.count', { count: all.length });
    const rows = all.slice(-MAX_ROWS).map(asCode).map((key) => [key, ...[0, 1].map((it) => times.get(key)?.[it]).map((ms) => (ms === undefined ? '–' : milliseconds(text, ms)))]);
    variants.replaceChildren(table(['constants', text.of('constants.first'), text.of('constants.cached')], rows));
    const listings = await useTools('substitute', [source, constants]).catch((cause) => void (code.textContent = driver.error(cause).message));
    if (listings) showListing(code, listings[1], listings[0]);
  });

  // Once the settings are at rest, so that a drag is not slowed by it.
  const showStats = latestOnly(async () => {
    const constants = await read().then(([, shown]) => asCode(shown), () => undefined);
    if (!constants || times.has(constants)) return;
    const measured = await lab.measure('creation').catch(() => undefined);
    if (measured) times.set(constants, [measured.firstMs, measured.cachedMs]);
    update();
  });

  const hint = (/** @type {string} */ key) => make('p', { className: 'hint' }, text.of(key));
  const columns = [
    section(text.of('constants.title'), make('p', {}, map), count, variants, hint('constants.method')),
    section(text.of('constants.substituted'), code, hint('constants.notTheDriver')),
  ];
  return { root: make('div', { className: 'columns' }, ...columns), update, showStats };
}
