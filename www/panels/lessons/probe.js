// Numbers about one place in the picture: what lies under the pointer, or where a picked vertex goes.
import { ignore } from '../../base/message.js';
import { button, make } from '../../ui/dom.js';
import { latestOnly } from '../../base/latest-only.js';
import { Marker, onClick, pixelOf, sharesOf } from '../shared/marker.js';
import { factsTable, hint, section } from '../shared/pieces.js';

/** @import { MakePanel } from '../index.js' */

/** @type {MakePanel} */
export function pointerPanel({ figure, stage, text, closed }) {
  const result = make('div', { role: 'status', ariaLive: 'off' });
  const update = latestOnly(async () => {
    const probed = await figure.ask('probe', marker.pixel() ?? {}).catch(ignore);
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
  return {
    parts: [section(text.of('reading.title'), hint(text.of('reading.hint'), ' ', start), result)],
    update,
    takesClicks: true,
  };
}

/** @type {MakePanel} */
export function vertexPanel({ figure, stage, text, closed }) {
  const result = make('div');
  const ring = stage.root.appendChild(make('i', { className: 'marker', hidden: true }));
  closed.addEventListener('abort', () => ring.remove());
  const update = latestOnly(async () => {
    const probed = await figure.ask('probe', {}).catch(ignore);
    ring.hidden = !probed?.at;
    if (probed?.at) Object.assign(ring.style, { left: `${100 * probed.at[0]}%`, top: `${100 * probed.at[1]}%` });
    result.replaceChildren(probed ? factsTable(text, probed.reading) : '');
  });
  const pick = async (/** @type {number[]} */ shares) => {
    const { vertex } = await figure.ask('probe', pixelOf(stage, shares));
    if (vertex !== null) await figure.set({ vertex });
  };
  onClick(stage, closed, (shares) => pick(shares).catch(ignore));
  return {
    parts: [section(text.of('vertex.title'), hint(text.of('vertex.hint')), result)],
    update,
    showPlayback: update,
    takesClicks: true,
  };
}
