// Numbers about one place in the picture: what lies under the pointer, or where a picked vertex goes.
import { factsTable } from '../inspector/aids.js';
import { latestOnly } from '../inspector/latest-only.js';
import { Marker, onClick, pixelOf, sharesOf } from '../inspector/marker.js';
import { button, make } from '../ui/dom.js';
import { section } from './pieces.js';

/** @import { Context, Panel } from './index.js' */

/** @type {(context: Context) => Panel} */
export function pointerPanel({ lab, driver: { view: { stage } }, text, closed }) {
  const result = make('div', { role: 'status', ariaLive: 'off' });
  const update = latestOnly(async () => {
    const probed = await lab.probe(...(marker.pixel() ?? [])).catch(() => undefined);
    if (probed) result.replaceChildren(factsTable(text, probed.reading));
  });
  const marker = new Marker(stage, text.of('reading.marker'), closed, update);
  const follow = (/** @type {MouseEvent} */ event) => {
    const shares = sharesOf(event);
    // A screen reader is told of each key press, and not of each move of a mouse.
    result.ariaLive = 'off';
    if (shares) marker.moveTo(shares);
  };
  stage.root.addEventListener('pointermove', follow, { signal: closed });
  stage.root.addEventListener('pointerdown', follow, { signal: closed });
  const start = button(text.of('history.start'), () => {
    result.ariaLive = 'polite';
    marker.focus();
  });
  return { root: section(text.of('reading.title'), make('p', { className: 'hint' }, text.of('reading.hint'), ' ', start), result), update };
}

/** @type {(context: Context) => Panel} */
export function vertexPanel({ lab, driver: { view: { stage } }, text, closed }) {
  const result = make('div');
  const ring = stage.root.appendChild(make('i', { className: 'marker', hidden: true }));
  closed.addEventListener('abort', () => ring.remove());
  const update = latestOnly(async () => {
    const probed = await lab.probe().catch(() => undefined);
    ring.hidden = !probed?.at;
    if (probed?.at) Object.assign(ring.style, { left: `${100 * probed.at[0]}%`, top: `${100 * probed.at[1]}%` });
    result.replaceChildren(probed ? factsTable(text, probed.reading) : '');
  });
  onClick(stage, closed, (shares) => lab.probe(...pixelOf(stage, shares)).then(({ vertex }) => lab.set({ vertex })).catch(() => {}));
  return { root: section(text.of('vertex.title'), make('p', { className: 'hint' }, text.of('vertex.hint')), result), update, advance: update };
}
