// What a student reads and presses: the prompt, the limits, Check with its verdict, the hints, and Hand in.
import { button, make, say } from '../../ui/dom.js';
import { check, sittingOf } from './checking.js';
import { openHandInDialog } from './hand-in.js';
import { verdictInWords } from './verdict.js';

/** @import { MakePanel } from '../index.js' */

/** @type {MakePanel} */
export function taskPanel({ figure, stage, text, closed }) {
  const [prompt, limits] = [make('p', { className: 'prompt' }), make('p', { className: 'limits' })];
  const verdict = make('p', { className: 'verdict', role: 'status' });
  const hints = make('ol', { className: 'hints', ariaLive: 'polite' });
  const unsaved = make('p', { className: 'warning' }, text.of('task.notSaved'));
  /** What the verdict's place says instead, while a check runs or after one has failed. */
  let interim = { answer: '', words: '' };

  async function onCheck() {
    const answer = `${figure.status.task?.answer}`;
    interim = { answer, words: text.of('task.checking') };
    update();
    const words = await check(figure).then(
      () => '',
      (cause) => text.error(cause).message,
    );
    interim = { answer, words };
    if (!closed.aborted) update();
  }

  const checkButton = Object.assign(button(text.of('task.check'), onCheck), { className: 'main', name: 'task.check' });
  const hintButton = button('', () => {
    // The button is about to go.
    if (figure.status.task?.hintsLeft === 1) checkButton.focus({ preventScroll: true });
    figure.act({ task: 'showHint' });
  });
  const close = button(text.of('task.leave'), () => (stage.focus(), figure.taskFromText?.close()));
  const handIn = button(text.of('task.handIn'), () => openHandInDialog(figure, stage));

  function update() {
    const { task, isAnswerStored } = figure.status;
    if (!task) return;
    say(prompt, task.prompt || text.of('task.prompt'));
    const most = task.atMost.map(([name, most]) =>
      text.of('task.atMost', { name: text.of(`task.count.${name}`), most }),
    );
    say(limits, most.join(' '));
    unsaved.hidden = isAnswerStored;
    close.hidden = !figure.taskFromText;

    // A verdict is shown only while it is true of the answer on show.
    const { last } = sittingOf(figure);
    const judged = last?.answer === task.answer ? last.verdict : undefined;
    const isPassed = judged?.passed ?? (task.isPassed && !figure.problems().length);
    const words = judged ? verdictInWords(text, judged, task.atMost) : isPassed ? text.of('task.verdict.passed') : '';
    const meanwhile = interim.answer === task.answer && interim.words;
    say(verdict, meanwhile || words);
    verdict.dataset.passed = meanwhile ? '' : `${isPassed}`;

    hintButton.hidden = !task.hintsLeft;
    say(hintButton, text.of('task.hint', { count: task.hintsLeft }));
    const isAsked = task.hints.length === hints.children.length + 1;
    if (!isAsked && task.hints.length !== hints.children.length) hints.replaceChildren();
    hints.append(...task.hints.slice(hints.children.length).map((hint) => make('li', {}, hint)));
    if (isAsked && root.matches(':focus-within')) hints.lastElementChild?.scrollIntoView({ block: 'nearest' });
  }

  const bar = make('div', { className: 'bar' }, checkButton, hintButton, handIn, close);
  const root = make('div', {}, prompt, limits, bar, verdict, unsaved, hints);
  return { parts: [root], update, reset: () => (hints.replaceChildren(), update()) };
}
