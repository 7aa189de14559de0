// Handing in: the answers to the page's tasks and the student's name, as a file or as text. src/grading/ reads both.
import { identityOf } from '../../base/answers.js';
import { ignore } from '../../base/message.js';
import { tryStorage } from '../../base/storage.js';
import { button, make } from '../../ui/dom.js';
import { promptIn } from '../../ui/task-markup.js';
import { copyButton, hint, openDialog, saveFile } from '../shared/pieces.js';

/** @import { Handle, StoredAnswer } from '../../base/types.js' */
/** @import { Stage } from '../../ui/stage.js' */

const FORMAT = { format: 'pipeline-lab hand-in', version: 1 };
const NAME_KEY = 'pipeline-lab:student';

/** @typedef {StoredAnswer & { prompt?: string }} Listed */

/** @type {(figure: Handle) => Promise<Listed[]>} Of each task on the page, and of each other one in their series. */
async function answersOnPage(figure) {
  const isTask = (/** @type {Element} */ it) => it.hasAttribute('task') || /\btask=/.test(`${it.getAttribute('link')}`);
  const others = [...document.querySelectorAll('pipeline-lab')]
    .filter(isTask)
    .flatMap((it) => figure.handleOf(it) ?? []);
  // A `<lab-task>` knows its figure, which has only one task open at a time.
  const inText = [...document.querySelectorAll('lab-task')].flatMap((element) => {
    const shownIn = figure.handleOf(element);
    return shownIn ? [{ element, shownIn, series: element.getAttribute('series') }] : [];
  });
  const figures = [...new Set([...others, ...inText.map(({ shownIn }) => shownIn), figure])];
  // A figure that has not been scrolled to has yet to read its task, and one that sleeps has missed other tabs' changes.
  await Promise.all(figures.map((it) => it.set({}).catch(ignore)));
  const tasks = figures.flatMap(({ status }) => status.task ?? []);
  /** @type {Listed[]} */
  const open = tasks.map(({ toStore, prompt }) => ({ ...JSON.parse(toStore), prompt }));
  const closed = inText.flatMap(({ element, shownIn, series }) => {
    const answer = figure.answerTo(identityOf(series, shownIn.lesson?.id, element.id));
    return answer ? [{ ...answer, prompt: promptIn(element) }] : [];
  });
  const allSeries = new Set([...tasks, ...inText].map(({ series }) => series));
  const stored = [...allSeries].flatMap((series) => (series ? figure.answersIn(series) : []));
  const all = [...open, ...closed, ...stored].filter(({ task, settings }) => task && settings);
  return all.filter((answer, index) => all.findIndex(({ task }) => task === answer.task) === index);
}

/** @param {string} json */
function asText(json) {
  const bytes = Array.from(new TextEncoder().encode(json), (byte) => String.fromCharCode(byte));
  return `[pipeline-lab:${btoa(bytes.join(''))}]`;
}

/** @type {(figure: Handle, stage: Stage) => Promise<void>} */
export async function openHandInDialog(figure, stage) {
  const { text } = figure;
  const answers = await answersOnPage(figure);
  // For this tab only, since students share machines.
  const remembered = tryStorage(() => sessionStorage.getItem(NAME_KEY)) ?? '';
  const name = make('input', { type: 'text', autocomplete: 'name', maxLength: 200, value: remembered });
  const file = () =>
    JSON.stringify({
      ...FORMAT,
      name: name.value.trim(),
      answers: answers.map(({ task, settings }) => ({ task, settings })),
    });
  const fileName = () =>
    `${name.value
      .trim()
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      .slice(0, 60)}.pipeline-lab.json`;
  const box = make('textarea', { name: 'hand-in', readOnly: true, rows: 2, ariaLabel: text.of('task.asText') });
  const copy = copyButton(
    text,
    () => box.value,
    () => box.select(),
  );
  const save = button(text.of('task.saveFile'), () => saveFile(fileName(), 'application/json', file()));
  save.className = 'main';

  function update() {
    tryStorage(() => sessionStorage.setItem(NAME_KEY, name.value));
    save.disabled = copy.disabled = !name.value.trim();
    box.value = save.disabled ? '' : asText(file());
  }

  const items = answers.map(({ task, prompt, passed }) =>
    make(
      'li',
      {},
      make('span', {}, prompt || task),
      make('b', { className: passed ? 'done' : '' }, text.of(passed ? 'task.done' : 'task.notDone')),
    ),
  );
  const saving = make('div', { className: 'bar' }, save, hint(text.of('task.sendIt')));
  const copying = make('div', {}, make('div', { className: 'bar' }, make('h3', {}, text.of('task.asText')), copy), box);
  // Such a frame cannot tell whether it may save, and a refusal is silent.
  const isSandboxed = window.origin === 'null';
  update();
  openDialog(
    stage.root,
    text,
    text.of('task.handIn'),
    { className: 'share hand-in', oninput: update },
    make('ul', {}, ...items),
    make('label', { className: 'address' }, text.of('task.name'), name),
    ...(isSandboxed
      ? [copying, make('p', { className: 'warning' }, text.of('task.mayNotSave')), saving]
      : [saving, copying]),
  );
  name.focus();
}
