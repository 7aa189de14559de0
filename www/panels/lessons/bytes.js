// What lies over the picture of `buffers`: each buffer's bytes, and under them what each vertex reads there.
import { latestOnly } from '../../base/latest-only.js';
import { ignore } from '../../base/message.js';
import { make } from '../../ui/dom.js';
import { listOfNumbers } from '../shared/pieces.js';

/** @import { Text } from '../../base/text.js' */
/** @import { MakePanel } from '../index.js' */

// These two have twins in src/lessons/buffers/fetch.rs.
/** @typedef {{ reader: number, location: number, start: number, end: number, values: number[] | null }} Read */
/** @typedef {{ bytes: number[], isPerInstance: boolean, reads: Read[] }} FetchedBuffer */

const BYTES_PER_ROW = 12;
/** By location. */
const ATTRIBUTES = ['position', 'color', 'shift'];
const BUFFERS = ['bytes.vertices', 'bytes.shifts'];

/** @type {(text: Text, read: Read, rowStart: number) => HTMLElement} The part of a read that lies in one row. */
function readBar(text, { reader, location, start, end, values }, rowStart) {
  const [from, to] = [Math.max(start, rowStart), Math.min(end, rowStart + BYTES_PER_ROW)];
  const name = ATTRIBUTES[location];
  const numbers = listOfNumbers(text, values ?? [], name === 'position' ? 2 : 1);
  const source = text.of('bytes.read', { reader, attribute: text.of(`bytes.${name}`), first: start, last: end - 1 });
  const ariaLabel = values ? `${source} (${numbers})` : source;
  const bar = make('span', { className: `read ${name}`, role: 'img', ariaLabel }, make('b', {}, `${reader}`));
  if (from === start) bar.append(make('span', { className: to - from < 4 ? 'beside' : '' }, numbers));
  bar.style.gridColumn = `${2 + from - rowStart} / span ${to - from}`;
  return bar;
}

/** @type {(text: Text, buffer: FetchedBuffer, rowStart: number) => HTMLElement} */
function row(text, { bytes, reads }, rowStart) {
  const cells = Array.from({ length: BYTES_PER_ROW }, (_, column) => {
    const place = rowStart + column;
    const read = reads.findLast(({ start, end }) => start <= place && place < end);
    if (place >= bytes.length) return make('code', { className: 'missing' }, read ? '??' : '');
    return make(
      'code',
      { className: read ? ATTRIBUTES[read.location] : '' },
      bytes[place].toString(16).padStart(2, '0'),
    );
  });
  const inRow = reads.filter(({ start, end }) => end > rowStart && start < rowStart + BYTES_PER_ROW);
  const bars = inRow.map((read) => readBar(text, read, rowStart));
  return make('div', { className: 'byte-row' }, make('small', {}, `${rowStart}`), ...cells, ...bars);
}

/** @type {(text: Text, buffer: FetchedBuffer, slot: number) => HTMLElement[]} */
function bufferParts(text, buffer, slot) {
  const attributes = new Set(buffer.reads.map(({ location }) => ATTRIBUTES[location]));
  const keys = [...attributes].map((name) => make('span', { className: name }, text.of(`bytes.${name}`)));
  const pace = text.of(buffer.isPerInstance ? 'bytes.byInstance' : 'bytes.byVertex');
  const rowCount = Math.ceil(Math.max(buffer.bytes.length, ...buffer.reads.map(({ end }) => end)) / BYTES_PER_ROW);
  const rows = Array.from({ length: rowCount }, (_, index) => row(text, buffer, index * BYTES_PER_ROW));
  return [make('p', {}, make('strong', {}, `${text.of(BUFFERS[slot])}, ${pace}`), ...keys), ...rows];
}

/** @type {(buffers: FetchedBuffer[]) => HTMLElement[]} Each vertex's number, or each instance's, where it is drawn. */
function badges(buffers) {
  const { reads, isPerInstance } = buffers[buffers.length - 1];
  // Copies that step by vertex all lie on top of each other.
  if (buffers.length > 1 && !isPerInstance) return [];
  return reads
    .filter(({ location }) => ATTRIBUTES[location] !== 'color')
    .map(({ reader, values }) => {
      const [x, y] = values ?? [0, 0];
      const badge = make('b', {}, `${reader}`);
      Object.assign(badge.style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
      return badge;
    });
}

/** @type {MakePanel} */
export function bytesPanel({ figure, text, closed }) {
  const [dump, drawing] = [
    make('div', { className: 'dump' }),
    make('div', { className: 'drawing', ariaHidden: 'true' }),
  ];
  const update = latestOnly(async () => {
    /** @type {FetchedBuffer[] | undefined} The figure shows any failure itself. */
    const buffers = closed.aborted ? undefined : await figure.ask('bytes', figure.get()).catch(ignore);
    if (!buffers) return;
    dump.replaceChildren(...buffers.flatMap((buffer, slot) => bufferParts(text, buffer, slot)));
    drawing.replaceChildren(...(figure.problems().length ? [] : badges(buffers)));
  });
  return { parts: [make('div', { className: 'bytes' }, dump, drawing)], update };
}
