// The passes of the frame: a picture of each one's target, its counts and its time.
import { make } from '../ui/dom.js';

/** @import { Text } from '../text.js' */
/** @import { PassStats, Stats } from '../types.js' */

export const THUMBNAIL_WIDTH = 288;

/** @type {(entries: [string, string][]) => HTMLElement} */
const figures = (entries) =>
  make('dl', {}, ...entries.map(([name, value]) => make('div', {}, make('dt', {}, name), make('dd', {}, value))));

/** @type {(text: Text, ms: number) => string} */
export const milliseconds = (text, ms) => `${text.number(ms, { maximumSignificantDigits: ms < 10 ? 2 : 4 })} ms`;

/** @type {(text: Text, pass: PassStats) => string} */
export const gpuTime = (text, { gpuMs }) => (gpuMs === null ? text.of('stat.noTimer') : milliseconds(text, gpuMs));

/** @type {(text: Text, stats: Stats) => string} */
export const cpuTime = (text, { cpuMs }) => (cpuMs ? milliseconds(text, cpuMs) : text.of('stat.tooShort'));

/** @type {(text: Text, stats: Stats) => string} */
export const overdraw = (text, { shadedFragments, coveredPixels }) =>
  shadedFragments === null || !coveredPixels ? '–' : text.number(shadedFragments / coveredPixels, { minimumFractionDigits: 2, maximumFractionDigits: 2 });

/** @type {(canvas: HTMLCanvasElement, picture: ImageData) => void} */
export function paint(canvas, picture) {
  [canvas.width, canvas.height] = [picture.width, picture.height];
  canvas.getContext('2d')?.putImageData(picture, 0, 0);
}

/** @type {(text: Text, pass: PassStats, more?: [string, string][]) => HTMLElement} */
export const passFigures = (text, pass, more = []) =>
  figures([
    [text.of('stat.draws'), text.number(pass.draws)],
    [text.of('stat.primitives'), text.number(pass.primitives)],
    ...more,
    [text.of('stat.gpuMs'), gpuTime(text, pass)],
  ]);

/**
 * @param {Text} text
 * @param {PassStats} pass
 * @param {ImageData | undefined} picture
 */
export function passCard(text, pass, picture) {
  const canvas = make('canvas', { role: 'img', ariaLabel: text.of(`pass.${pass.name}.picture`) });
  if (picture) paint(canvas, picture);
  else canvas.hidden = true;
  const title = make('h3', {}, text.of(`pass.${pass.name}`), pass.once && make('small', {}, text.of('pass.once')));
  return make('li', {}, canvas, title, passFigures(text, pass));
}

/**
 * @param {Text} text
 * @param {Stats} stats
 */
export function frameFigures(text, stats) {
  const { pipelines, gpuBytes } = stats;
  return figures([
    [text.of('stat.cpuMs'), cpuTime(text, stats)],
    [text.of('stat.overdraw'), overdraw(text, stats)],
    [text.of('stat.pipelines'), text.number(pipelines)],
    [text.of('stat.gpuBytes'), `${text.number(gpuBytes / 2 ** 20, { maximumFractionDigits: 1 })} MiB`],
  ]);
}
