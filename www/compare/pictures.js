// The two pictures: side by side, under a wipe, or as their difference.
import { message } from '../failure.js';
import { latestOnly } from '../inspector/latest-only.js';
import { make } from '../ui/dom.js';
import { paint } from '../inspector/strip.js';
import { NAMES, Twin } from './twin.js';

/** @import { Driver } from '../driver.js' */
/** @import { PipelineLab } from '../element.js' */
/** @import { Context, Panel } from '../panels/index.js' */

/**
 * Out of 255. `share` is of the pixels that differ at all.
 * @param {PipelineLab} lab
 * @param {Driver} driver
 * @returns {Promise<{ mean: number, largest: number, share: number, picture: ImageData }>}
 */
export async function difference(lab, driver) {
  const twin = await driver.use(() => Twin.of(lab, driver));
  const failure = await twin.failure;
  if (failure) throw failure;
  // The second time is for a figure that is playing, and has moved on meanwhile.
  await twin.match();
  twin.match().catch(() => {});
  const [picture, other] = await Promise.all([lab.capture(), twin.element.capture()]);
  const [problem] = [...lab.problems(), ...twin.element.problems()];
  if (problem) throw driver.error(message('compare.unsound', { why: problem.message }));
  if (picture.width !== other.width || picture.height !== other.height) throw driver.error(message('compare.sizes'));
  const [first, second] = [picture, other].map(({ data }) => new Uint8Array(data.buffer));
  return { ...(await driver.use((_, { wasm }) => wasm.Statistics.difference(first, second))), picture };
}

/** @type {(context: Context) => Panel} */
export function picturesPanel({ lab, driver, text, closed }) {
  const { stage } = driver.view;
  const holder = /** @type {HTMLElement} */ (stage.root.parentElement);
  const canvas = make('canvas', { role: 'img', ariaLabel: text.of('compare.difference') });
  const [first, second] = [make('b'), make('b')];
  const figures = make('p');
  const scale = driver.session.shared?.wasm.Statistics.differenceScale() ?? [];
  const swatches = [[0, 0, 0], ...scale].map((/** @type {number[]} */ color, step) => {
    const swatch = make('i');
    swatch.style.background = `rgb(${color.join(' ')})`;
    return make('li', {}, swatch, step < 2 ? `${step}` : `${2 ** (step - 1)}+`);
  });
  const key = make('div', { className: 'difference-key' }, make('ul', {}, make('li', {}, text.of('compare.scale')), ...swatches), figures);
  const overlay = make('div', { className: 'overlay' }, canvas, make('hr'), first, second);
  stage.root.after(overlay, key);

  const showDifference = latestOnly(async () => {
    if (holder.dataset.layout !== 'difference' || closed.aborted) return;
    try {
      const { mean, largest, share, picture } = await difference(lab, driver);
      paint(canvas, picture);
      const percent = text.number(share, { style: 'percent', maximumSignificantDigits: 3 });
      figures.textContent = text.of('compare.figures', { mean: text.number(mean, { maximumSignificantDigits: 2 }), largest, percent });
    } catch (error) {
      canvas.width = 0;
      figures.textContent = /** @type {Error} */ (error).message;
    }
  });

  const update = latestOnly(async () => {
    if (closed.aborted || !driver.session.figure) return;
    const settings = lab.get();
    holder.dataset.layout ??= `${settings['compare.layout']}`;
    holder.style.setProperty('--wipe', `${100 * Number(settings['compare.wipe'])}%`);
    const twin = Twin.of(lab, driver);
    [first.textContent, second.textContent] = [NAMES[twin.backend === 'webgpu' ? 'webgl2' : 'webgpu'], NAMES[twin.backend]];
    await twin.follow();
    // Each side needs its own room to say what it cannot do.
    const isWhole = !(await twin.failure) && !twin.element.problems().length && !lab.problems().length;
    if (closed.aborted) return;
    holder.dataset.layout = isWhole ? `${settings['compare.layout']}` : 'sideBySide';
    holder.classList.toggle('is-magnified', stage.root.classList.contains('is-magnified'));
    showDifference();
  });

  closed.addEventListener('abort', () => {
    key.remove();
    if (driver.session.figure && driver.session.lesson === 'compare') return;
    Twin.remove(lab);
    delete holder.dataset.layout;
  });
  return { root: overlay, update, advance: update };
}
