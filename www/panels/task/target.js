// The target, over the student's picture: in a corner, under a wipe, or as the difference between the two.
import { latestOnly } from '../../base/latest-only.js';
import { button, make } from '../../ui/dom.js';
import { paint } from '../shared/pieces.js';
import { withExaminer } from './checking.js';

/** @import { Settings, TaskStatus } from '../../base/types.js' */
/** @import { MakePanel } from '../index.js' */

const VIEWS = ['inset', 'wipe', 'difference'];

/** @type {(settings: Settings, task: TaskStatus) => Settings} All but the answer, on which the target does not depend. */
function withoutAnswer(settings, task) {
  const answer = JSON.parse(task.answer);
  return Object.fromEntries(Object.entries(settings).filter(([key]) => !(key in answer)));
}

/** @type {MakePanel} */
export function targetPanel({ figure, stage, text, closed }) {
  const [target, difference] = ['task.targetPicture', 'compare.difference'].map((key) =>
    make('canvas', { role: 'img', ariaLabel: text.of(key), width: 0 }),
  );
  const overlay = make(
    'div',
    { className: 'against' },
    make('b', { className: 'yours' }, text.of('task.yours')),
    make('div', { className: 'target' }, target, make('b', {}, text.of('task.target'))),
    make('div', { className: 'difference' }, difference, make('b', {}, text.of('task.blackIsSame'))),
    make('hr'),
  );
  stage.root.append(overlay);
  closed.addEventListener('abort', () => overlay.remove());

  const wipe = make('input', { type: 'range', name: 'wipe', ariaLabel: text.of('task.wipePlace'), value: 50 });
  wipe.oninput = () => overlay.style.setProperty('--wipe', `${wipe.value}%`);
  const views = VIEWS.map((view) => button(text.of(`task.view.${view}`), () => choose(view)));
  const failure = make('span', { className: 'warning', role: 'status' });
  const run = button(text.of('shader.run'), () => (stage.focus(), figure.act({ task: 'trustLink' })));

  /** @type {{ of: string, picture: Promise<ImageData> } | undefined} A failure is kept too, or each change would try again. */
  let drawn;

  /** @param {TaskStatus} task */
  async function drawTarget(task) {
    const [size, seenFrom] = [stage.size(), withoutAnswer(figure.get(), task)];
    const of = JSON.stringify([
      size,
      seenFrom,
      ...['state', 'link', 'task', 'src'].map(figure.attribute),
      figure.status.backend,
    ]);
    if (of === drawn?.of) return drawn.picture;
    drawn = { of, picture: withExaminer(figure, (examiner) => examiner.targetAt(size, seenFrom)) };
    paint(target, await drawn.picture);
    return drawn.picture;
  }

  const redraw = latestOnly(async () => {
    const { task, isVisible, state } = figure.status;
    if (!task || closed.aborted) return;
    run.hidden = !task.isHeld;
    if (task.isHeld) failure.textContent = text.of('task.held');
    if (task.isHeld || !isVisible || state !== 'running') return;
    try {
      const picture = await drawTarget(task);
      if (overlay.dataset.view === 'difference' && !figure.problems().length)
        paint(difference, (await figure.ask('difference', [await figure.ask('capture'), picture])).picture);
      failure.textContent = '';
    } catch (cause) {
      difference.width = 0;
      failure.textContent = text.error(cause).message;
    }
  });

  /** @param {string} view */
  function choose(view) {
    overlay.dataset.view = view;
    views.forEach((each, index) => (each.ariaPressed = `${VIEWS[index] === view}`));
    wipe.hidden = view !== 'wipe';
    if (failure.textContent) drawn = undefined;
    redraw();
  }

  choose(VIEWS[0]);
  const group = make('div', { className: 'views', role: 'group', ariaLabel: text.of('task.views') }, ...views);
  return { parts: [group, wipe, failure, run], update: redraw, atRest: redraw, showPlayback: redraw };
}
