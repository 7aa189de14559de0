// The two pictures: side by side, under a wipe, or as their difference.
import { ignore, message } from '../../base/message.js';
import { make, swatch } from '../../ui/dom.js';
import { BACKEND_NAMES } from '../../ui/toolbar.js';
import { latestOnly } from '../../base/latest-only.js';
import { paint } from '../shared/pieces.js';
import { measureBoth } from './benchmark.js';
import { Twin } from './twin.js';

/** @import { MakePanel } from '../index.js' */

/** @type {MakePanel} */
export function picturesPanel(context) {
  const { figure, stage, text, closed } = context;
  const holder = /** @type {HTMLElement} */ (stage.root.parentElement);
  const canvas = make('canvas', { role: 'img', ariaLabel: text.of('compare.difference') });
  const [names, scale, figures] = [[make('b'), make('b')], make('ul'), make('p')];
  const key = make('div', { className: 'difference-key' }, scale, figures);
  const overlay = make('div', { className: 'overlay' }, canvas, make('hr'), ...names);
  stage.root.after(overlay, key);
  /** @type {Twin | undefined} */
  let known;

  function currentTwin() {
    closed.throwIfAborted();
    if (known?.suits) return known;
    known?.element.remove();
    known = new Twin(context);
    // It may start only after the reader has tried again.
    known.element.addEventListener('contents', () => update());
    return known;
  }

  /** Out of 255. `share` is of the pixels that differ at all. */
  async function difference() {
    const twin = currentTwin();
    const failure = await twin.failure;
    if (failure) throw failure;
    // The second time is for a figure that is playing, and has moved on meanwhile.
    await twin.match();
    twin.match().catch(ignore);
    const pictures = await Promise.all([figure.ask('capture'), twin.element.capture()]);
    const [problem] = [...figure.problems(), ...twin.element.problems()];
    if (problem) throw message('compare.unsound', { why: problem.message });
    return figure.ask('difference', pictures);
  }

  const showDifference = latestOnly(async () => {
    if (holder.dataset.layout !== 'difference') return;
    try {
      const { mean, largest, share, picture, swatches } = await difference();
      paint(canvas, picture);
      const steps = swatches.map((/** @type {{ color: string, label: string }} */ it) =>
        make('li', {}, swatch(it.color), it.label),
      );
      scale.replaceChildren(make('li', {}, text.of('compare.scale')), ...steps);
      const percent = text.number(share, { style: 'percent', maximumSignificantDigits: 3 });
      figures.textContent = text.of('compare.figures', {
        mean: text.number(mean, { maximumSignificantDigits: 2 }),
        largest,
        percent,
      });
    } catch (cause) {
      canvas.width = 0;
      figures.textContent = text.error(cause).message;
    }
  });

  const update = latestOnly(async () => {
    if (closed.aborted) return;
    const { 'compare.layout': layout, 'compare.wipe': wipe } = figure.get();
    holder.dataset.layout ??= `${layout}`;
    holder.style.setProperty('--wipe', `${100 * Number(wipe)}%`);
    const twin = currentTwin();
    names[0].textContent = BACKEND_NAMES[twin.backend === 'webgpu' ? 'webgl2' : 'webgpu'];
    names[1].textContent = BACKEND_NAMES[twin.backend];
    const hasTwin = !(await twin.failure);
    if (hasTwin && !closed.aborted) await twin.match().catch(ignore);
    if (closed.aborted) return;
    // Each side needs its own room to say what it cannot do.
    const isWhole = hasTwin && !twin.element.problems().length && !figure.problems().length;
    holder.dataset.layout = isWhole ? `${layout}` : 'sideBySide';
    holder.classList.toggle('is-magnified', Boolean(figure.status.isMagnified));
    showDifference();
  });

  closed.addEventListener('abort', () => {
    for (const part of [overlay, key, known?.element]) part?.remove();
    delete holder.dataset.layout;
  });
  return {
    parts: [],
    update,
    showPlayback: update,
    measurements: {
      difference,
      decision: async (options) => measureBoth('decision', figure, currentTwin(), options),
      benchmark: async (options) => measureBoth('benchmark', figure, currentTwin(), options),
    },
  };
}
