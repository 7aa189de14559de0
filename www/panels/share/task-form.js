// The part of Share in which a teacher finishes a task. It gives none that already passes, or that cannot be solved.
import { latestOnly } from '../../base/latest-only.js';
import { message } from '../../base/message.js';
import { labelOf } from '../../ui/controls.js';
import { make } from '../../ui/dom.js';
import { Examiner } from '../task/examiner.js';
import { verdictInWords } from '../task/verdict.js';
import { checkboxes, checkedIn } from './checkboxes.js';

/** @import { Handle, Judged, Settings } from '../../base/types.js' */

/** src/figure/task/format.rs reads these. */
const TASK_VERSION = 1;
const COUNTS = ['overdraw', 'draws', 'primitives', 'pipelineSwitches'];

/**
 * @param {Handle} figure
 * @param {{ right: Settings, broken: Settings }} settings
 * @returns {{ start: Settings, goal: Settings }} The task is seen as the right picture was.
 */
function startAndGoal({ lesson }, { right: shared, broken }) {
  // Share leaves out a lesson's own texts, but the goal must bring back one that was replaced.
  const replaced = lesson?.controls.filter(({ key, schema }) => schema.type === 'text' && key in broken) ?? [];
  /** @type {Settings} */
  const right = { ...Object.fromEntries(replaced.map(({ key, schema }) => [key, schema.default])), ...shared };
  const viewpoint = lesson?.controls.filter(({ key, isOfViewpoint }) => isOfViewpoint && key in right) ?? [];
  /** @type {Settings} */
  const start = { ...broken, ...Object.fromEntries(viewpoint.map(({ key }) => [key, right[key]])) };
  const isSameFrame = start.frame === right.frame;
  // Another frame brings its own defaults, so a control's value must be named even where it is the same.
  const isOfFrame = (/** @type {string} */ key) => lesson?.controls.find((it) => it.key === key)?.isOfFrame;
  const differs = (/** @type {[string, unknown]} */ [key, value]) =>
    JSON.stringify(value) !== JSON.stringify(start[key]) || (!isSameFrame && isOfFrame(key));
  return { start, goal: Object.fromEntries(Object.entries(right).filter(differs)) };
}

/** @type {(examiner: Examiner, isStale: () => boolean, tell: (verdict: Judged) => string) => Promise<void>} */
async function trySolving(examiner, isStale, tell) {
  const { answer } = await examiner.open();
  if ((await examiner.check(answer)).passed) throw message('making.passes');
  let first;
  for (const route of await examiner.routes()) {
    const verdict = await examiner.check(route);
    if (verdict.passed || isStale()) return;
    first ??= verdict;
  }
  throw message('making.unreachable', { why: first && tell(first) });
}

/**
 * @param {Handle} figure
 * @param {{ right: Settings, broken: Settings, typed: Record<string, string>, src?: string }} content
 * @param {() => void} onJudged The task has been tried, and `task()` may have a new answer.
 */
export function taskForm(figure, content, onJudged) {
  const { text, lesson } = figure;
  const { start, goal } = startAndGoal(figure, content);
  /** @type {<Box extends HTMLElement>(key: string, box: Box) => HTMLElement} */
  const labelled = (key, box) => make('label', { className: 'address' }, text.of(key), box);
  const [prompt, hints] = ['prompt', 'hints'].map((name) => make('textarea', { name, rows: 2, className: 'prose' }));
  const series = make('input', { type: 'text', name: 'series', maxLength: 60 });
  const controls = lesson?.controls.filter(({ key }) => key !== 'playing') ?? [];
  const keys = checkboxes(
    text.of('making.editable'),
    controls.map((control) => [control.key, labelOf(text, control) ?? control.key]),
    Object.keys(goal).filter((key) => !lesson?.cures.includes(key)),
  );
  // What a reader's own shader shades cannot be counted.
  const limits = COUNTS.filter((name) => name !== 'overdraw' || !lesson?.hasShader).map((name) =>
    make('input', { type: 'number', name, min: 0, step: 'any' }),
  );
  const limitBoxes = limits.map((box) => make('label', {}, text.of(`task.count.${box.name}`), box));
  const status = make('p', { className: 'verdict', role: 'status' });

  for (const box of [prompt, hints, series, ...limits]) {
    box.value = content.typed[box.name] ?? '';
    box.oninput = () => (content.typed[box.name] = box.value);
  }

  const rules = () => {
    const given = limits.filter(({ value }) => value).map(({ name, valueAsNumber }) => [name, valueAsNumber]);
    return { goal, editable: checkedIn(keys), atMost: given.length ? Object.fromEntries(given) : undefined };
  };
  const tried = { rules: '', isSound: false };
  /** @type {(words: string, passed: string) => void} */
  const say = (words, passed) => void ((status.textContent = words), (status.dataset.passed = passed));

  const tryRules = latestOnly(async () => {
    const { editable, atMost = {} } = rules();
    const task = JSON.stringify(rules());
    if (task === tried.rules) return;
    say(text.of('making.trying'), '');
    const isStale = () => task !== JSON.stringify(rules()) || !status.isConnected;
    const attributes = { lesson: lesson?.id, state: JSON.stringify(start), task, src: content.src };
    const examiner = new Examiner(figure.offScreen, { ...attributes, backend: figure.status.backend });
    const tell = (/** @type {Judged} */ verdict) => verdictInWords(text, verdict, Object.entries(atMost));
    const isUnbroken = !Object.keys(goal).length && !Object.keys(atMost).length;
    const trying =
      editable.length && !isUnbroken
        ? trySolving(examiner, isStale, tell)
        : Promise.reject(message(isUnbroken ? 'making.passes' : 'making.noKeys'));
    const refusal = await trying.then(
      () => '',
      (cause) => text.error(cause).message,
    );
    if (isStale()) return void (tried.rules = '');
    Object.assign(tried, { rules: task, isSound: !refusal });
    say(refusal || text.of('making.sound'), `${!refusal}`);
    onJudged();
  });

  const root = make(
    'div',
    { className: 'task-form', oninput: () => tryRules() },
    labelled('making.prompt', prompt),
    labelled('making.hints', hints),
    keys,
    make('fieldset', {}, make('legend', {}, text.of('making.limits')), ...limitBoxes),
    labelled('making.series', series),
  );
  queueMicrotask(tryRules);

  /** Nothing while it is being tried, or has been refused. */
  function task() {
    if (!tried.isSound || tried.rules !== JSON.stringify(rules())) return undefined;
    const lines = hints.value.split('\n').map((line) => line.trim());
    const words = { prompt: prompt.value.trim(), hints: lines.filter(Boolean) };
    const name = series.value.trim().replaceAll('/', '-') || undefined;
    return JSON.stringify({ version: TASK_VERSION, series: name, ...words, ...rules() });
  }
  return { root, status, start, task };
}
