// The blend equation, with the numbers of one pixel in it.
import { latestOnly } from '../../base/latest-only.js';
import { ignore } from '../../base/message.js';
import { make, swatch } from '../../ui/dom.js';
import { Marker, onClick } from '../shared/marker.js';
import { hint } from '../shared/pieces.js';

/** @import { Text } from '../../base/text.js' */
/** @import { MakePanel } from '../index.js' */

// src/lessons/blending/equation.rs has the twins of these.
/** @typedef {{ color: number[], factor: string, weights: number[] | null }} Term */
/** @typedef {{ source: Term, destination: Term, operation: string, result: number[], layers: number }} Equation */

/** @type {MakePanel} */
export function equationPanel({ figure, stage, text, closed }) {
  const root = make('div', { className: 'equation' });
  const update = latestOnly(async () => {
    root.ariaBusy = 'true';
    /** @type {Equation | null | undefined} */
    const equation = await figure.ask('equation', marker.pixel()).catch(ignore);
    const summary = equation ? text.of('equation.layers', { count: equation.layers }) : text.of('equation.none');
    const parts = [equation && table(text, equation), hint(summary, ' ', text.of('equation.hint'))];
    root.replaceChildren(...parts.filter((part) => part instanceof Node));
    root.ariaBusy = null;
  });
  const marker = new Marker(stage, text.of('reading.marker'), closed, update);
  marker.moveTo([0.5, 0.5]);
  onClick(stage, closed, (shares) => marker.moveTo(shares));
  return { parts: [root], update, takesClicks: true };
}

/** @type {(text: Text, equation: Equation) => HTMLElement} */
function table(text, { source, destination, operation, result }) {
  const terms = [
    { ...source, name: text.of('equation.source') },
    { ...destination, name: text.of('equation.destination') },
  ];
  const [first, second] = operation === 'reverse-subtract' ? terms.toReversed() : terms;
  const sign = operation === 'add' ? '+' : operation.endsWith('subtract') ? '−' : operation;
  const number = (/** @type {number | undefined} */ value) =>
    value === undefined ? '?' : text.number(value, { minimumFractionDigits: 2, maximumFractionDigits: 2 });

  /** @type {(name: string, color: number[], factor?: string) => HTMLElement} */
  const heading = (name, color, factor) =>
    make(
      'th',
      { scope: 'col' },
      make('span', {}, swatch(`rgb(${color.map((it) => 255 * it).join(' ')})`), name),
      factor && make('code', {}, `× ${factor}`),
    );
  /** @type {(term: Term, channel: number) => string} */
  const product = ({ color, weights }, channel) => `${number(color[channel])} × ${number(weights?.[channel])}`;
  const rows = [...'RGB'].map((name, channel) => {
    const cells = [product(first, channel), sign, product(second, channel), '=', number(result[channel])];
    return make('tr', {}, make('th', { scope: 'row' }, name), ...cells.map((cell) => make('td', {}, cell)));
  });
  const headings = [
    heading(first.name, first.color, first.factor),
    heading(second.name, second.color, second.factor),
    heading(text.of('equation.result'), result),
  ];
  const head = make('tr', {}, ...headings.flatMap((cell) => [make('td'), cell]));
  return make('table', { ariaLabel: text.of('equation.title') }, make('thead', {}, head), make('tbody', {}, ...rows));
}
