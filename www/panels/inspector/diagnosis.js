// Where did my triangles go? The funnels of all draws, in the inspector; and unasked, those of the reader's that do not show.
import { button, make } from '../../ui/dom.js';
import { latestOnly } from '../../base/latest-only.js';
import { hint } from '../shared/pieces.js';
import { funnel } from './funnel.js';

/** @import { Diagnosed } from '../../base/types.js' */
/** @import { Context, MakePanel, Panel } from '../index.js' */

/** More would push the rest of the page far down. */
const MAX_UNASKED = 3;
/** While time plays, what is on show is measured again after this long. */
const PLAYBACK_MS = 2000;

/** @type {(context: Context, draws: Diagnosed[]) => HTMLElement} */
function funnels({ figure, stage, text }, draws) {
  /** @param {NonNullable<Diagnosed['fix']>} fix */
  const mend = ([key, value]) =>
    button(text.of('mend'), () => {
      // The button is about to go.
      stage.focus();
      figure.mend({ [key]: value });
    });
  const hasHints = figure.attribute('hints') !== 'off';
  const items = draws.map((draw) => funnel(figure, draw, hasHints && !!draw.fix && mend(draw.fix)));
  return make('ul', { className: 'funnels' }, ...items);
}

/**
 * Keeps `root` in step with the figure. It is dimmed from a change until the settings rest and are measured again.
 * @param {Context} context
 * @param {HTMLFieldSetElement} root Disabling it disables the fixes, which were made for the settings as they were.
 * @param {{ isCheck: boolean, isWanted: () => boolean, render: (draws: Diagnosed[]) => (Node | false)[] }} how
 * @returns {Required<Pick<Panel, 'update' | 'atRest' | 'showPlayback'>>}
 */
function following({ figure, closed }, root, { isCheck, isWanted, render }) {
  let [revision, shown, measuredAt] = [-1, '', Infinity];
  const atRest = latestOnly(async () => {
    const asked = figure.status.revision;
    const isStale = () => closed.aborted || !isWanted() || figure.status.revision !== asked;
    if (isStale()) return;
    measuredAt = Infinity;
    /** @type {Diagnosed[] | string} */
    const answer = await figure.diagnose({ isCheck, isStale }).catch((error) => (isCheck ? [] : error.message));
    if (isStale()) return;
    [revision, root.disabled] = [asked, false];
    // Writing the same again would lose the focus, and have a screen reader say it again.
    if (JSON.stringify(answer) !== shown)
      root.replaceChildren(...(typeof answer === 'string' ? [hint(answer)] : render(answer).filter((part) => !!part)));
    shown = JSON.stringify(answer);
    if (root.hasChildNodes()) measuredAt = performance.now();
  });
  return {
    atRest,
    update: () => (root.disabled = figure.status.revision !== revision),
    showPlayback: () => performance.now() > measuredAt + PLAYBACK_MS && atRest(),
  };
}

/** @type {MakePanel} It measures nothing until it is opened. */
export function funnelsPanel(context) {
  const { text } = context;
  const body = make('fieldset', { className: 'diagnosis' }, hint(text.of('diagnose.waiting')));
  const fold = make('details', { className: 'all-draws' }, make('summary', {}, text.of('diagnose.title')), body);
  const panel = following(context, body, {
    isCheck: false,
    isWanted: () => fold.open,
    render(draws) {
      const followed = draws.filter((draw) => draw.isFollowed);
      const count = draws.length - followed.length;
      return [funnels(context, followed), count > 0 && hint(text.of('diagnose.notFollowed', { count }))];
    },
  });
  fold.ontoggle = panel.atRest;
  return { ...panel, parts: [fold] };
}

/** @type {MakePanel} It is empty, and takes no room, while every draw shows. */
export function hiddenDrawsPanel(context) {
  const { figure, text } = context;
  const body = make('fieldset', { className: 'diagnosis' });
  // A reader who means a draw not to show can fold this away, and it stays so.
  const [fold, title] = [make('details', { open: true }), make('summary', {}, text.of('diagnose.title'))];
  const panel = following(context, body, {
    isCheck: true,
    // A problem explains the picture already, and that is not the one that the reader is working on.
    isWanted: () => !figure.status.problems?.length,
    render(draws) {
      const hidden = draws.filter((draw) => draw.cause);
      const count = hidden.length - MAX_UNASKED;
      const more = count > 0 && hint(text.of('diagnose.more', { count }));
      fold.replaceChildren(title, funnels(context, hidden.slice(0, MAX_UNASKED)), more || '');
      return [hidden.length > 0 && fold];
    },
  });
  return { ...panel, parts: [body] };
}
