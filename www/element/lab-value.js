// `<lab-value>`: a setting, or a count that is measured on the reader's device, as running text.
import { ignore, message } from '../base/message.js';
import { make, say } from '../ui/dom.js';
import { mebibytes, milliseconds, twoDecimals, valueName } from '../ui/words.js';
import { LabPart } from './lab-part.js';

/** @import { Text } from '../base/text.js' */
/** @import { Value } from '../base/types.js' */
/** @import { Session } from '../runtime/session.js' */

const OF_FRAME = ['overdraw', 'shadedFragments', 'coveredPixels', 'pipelines', 'gpuBytes', 'cpuMs'];
const OF_PASSES = ['draws', 'primitives', 'pipelineSwitches', 'bindGroupSwitches', 'gpuMs'];
const OF_DRAWS =
  'submitted clipped degenerate culled fragments discarded masked failedStencil failedDepth written'.split(' ');
/** How long the settings must rest before they are measured. */
const REST_MS = 100;

export class LabValue extends LabPart {
  static observedAttributes = this.reflect(['for', 'name', 'pass']);

  #words = make('span', { className: 'value', part: 'value' }, '…');
  /** @type {{ basis: unknown[], value: Value } | undefined} */
  #shown;

  constructor() {
    super();
    this.build(this.#words);
  }

  /** As a number or a setting's value. It is `null` where there is none, and `undefined` until it is up to date. */
  get value() {
    const basis = this.#basis();
    return this.#shown?.basis.every((part, index) => part === basis[index]) ? this.#shown.value : undefined;
  }

  clear() {
    this.#shown = { basis: this.#basis(), value: null };
    Object.assign(this.#words, { textContent: '–', ariaBusy: null });
  }

  #basis() {
    const { session } = this.inside ?? {};
    return [session, session?.status.revision, this.getAttribute('name'), this.getAttribute('pass')];
  }

  /** @param {Session} session */
  async show(session) {
    const [name, settings, basis] = [this.getAttribute('name') ?? '', session.get(), this.#basis()];
    if (Object.hasOwn(settings, name)) this.#shown = { basis, value: settings[name] };
    else if (this.value === undefined) {
      this.#words.ariaBusy = 'true';
      const values = [...Object.keys(settings), ...OF_FRAME, ...OF_PASSES, ...OF_DRAWS];
      if (!name.startsWith('facts.') && !values.includes(name))
        throw message('attribute.choice', { name: 'name', value: name, values });
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
      await session.atRest();
      if (!this.isWatched || basis[1] !== session.status.revision) return;
      // A count of the last good picture would seem to be of the settings that were refused.
      const value = session.problems().length ? null : await count(session, name, this.getAttribute('pass'));
      this.#shown = { basis, value };
    }
    const textKey = session.lesson?.controls.find(({ key }) => key === name)?.textKey;
    const words = inWords(session.text, textKey ?? name, this.#shown?.value ?? null);
    say(this.#words, words);
    this.#words.ariaBusy = null;
  }
}

/** @type {(session: Session, name: string, pass: string | null) => Promise<number | null>} A figure shows its own failures. */
async function count(session, name, pass) {
  if (name.startsWith('facts.')) return cellOf(await session.ask('facts').catch(ignore), name);
  if (OF_DRAWS.includes(name)) {
    const draws = (await session.counted('diagnose').catch(ignore)) ?? [];
    return sum(draws.filter((draw) => (pass ?? draw.pass) === draw.pass).map(({ counts }) => Object(counts)[name]));
  }
  const stats = await session.counted('stats').catch(ignore);
  if (!stats) return null;
  if (OF_FRAME.includes(name)) return Object(stats)[name];
  return sum(stats.passes.filter((it) => (pass ? it.name === pass : !it.once)).map((it) => Object(it)[name]));
}

/** @type {(facts: import('../base/types.js').Facts | undefined, column: string) => number | null} In the current row. */
function cellOf(facts, column) {
  const { columns = [], rows = [] } = facts ?? {};
  if (rows.length && !columns.includes(column))
    throw message('attribute.choice', { name: 'name', value: column, values: columns });
  const row = rows.length === 1 ? rows[0] : rows.find(({ current }) => current);
  return row?.cells[columns.indexOf(column)] ?? null;
}

/** @type {(counts: (number | null)[]) => number | null} */
function sum(counts) {
  if (!counts.length || counts.includes(null)) return null;
  return /** @type {number[]} */ (counts).reduce((total, each) => total + each);
}

/** @type {(text: Text, name: string, value: Value, absent?: string) => string} */
export function inWords(text, name, value, absent = '–') {
  const named = valueName(text, name, value);
  if (named) return named;
  if (Array.isArray(value)) return value.map((part) => inWords(text, '', part)).join(' ');
  if (typeof value !== 'number') return `${value ?? absent}`;
  if (name.endsWith('Ms')) return milliseconds(text, value);
  if (name === 'gpuBytes') return mebibytes(text, value);
  if (name === 'overdraw') return twoDecimals(text, value);
  return text.number(value, Number.isInteger(value) ? {} : { maximumSignificantDigits: 4 });
}
