// grade.html: from the teacher's links and the students' files to a table. Nothing is sent anywhere.
import { ignore, message } from '../base/message.js';
import { Text } from '../base/text.js';
import { saveFile } from '../panels/shared/pieces.js';
import { JobWorker } from '../runtime/jobs.js';
import { loadLocale } from '../runtime/language.js';
import { make } from '../ui/dom.js';
import { acceptDrops } from '../ui/drops.js';
import { checkAll, openTask } from './marking.js';
import { LESSONS_WITH_TASKS, figuresIn, isOfCourse, tasksOfLesson } from './sources.js';
import { asCells, asTableParts, markRows } from './table.js';
import TEXT from './text.json' with { type: 'json' };

/** @import { SetTask } from './marking.js' */

/** @type {(selector: string) => any} */
const one = (selector) => document.querySelector(selector);

const parameters = new URLSearchParams(location.search);
const worker = new JobWorker();
/** @type {Map<string, File>} By path and content's size, so that choosing a file twice makes no duplicate. */
const chosen = new Map();
let text = new Text();

async function speak() {
  const menu = one('#language');
  menu.value ||= 'en';
  const language = menu.value;
  const own = Object.fromEntries(Object.entries(TEXT).map(([key, each]) => [key, Object(each)[language]]));
  const shared = (await loadLocale(language).catch(ignore)) ?? {};
  if (language !== menu.value) return;
  text = new Text(language, [shared, own]);
  document.documentElement.lang = language;
  document.title = `${text.of('grade.title')} · Pipeline Lab`;
  for (const element of document.querySelectorAll('[data-text]'))
    element.textContent = text.of(`grade.${element.getAttribute('data-text')}`);
  choose([]);
}

/** @param {Iterable<File>} files */
function choose(files) {
  for (const file of files) chosen.set(JSON.stringify([pathOf(file), file.size, file.lastModified]), file);
  one('#chosen').textContent = chosen.size ? text.of('grade.chosen', { count: chosen.size }) : '';
  one('#forget').hidden = !chosen.size;
}

const pathOf = (/** @type {File} */ file) => file.webkitRelativePath || file.name;

/** @param {(lesson: string) => URL} articleUrl One bad link stops the grading, since its answers would go unmarked. */
async function openTasks(articleUrl) {
  const ofCourse = one('#course').checked ? LESSONS_WITH_TASKS.map((lesson) => ({ lesson })) : [];
  const figures = [...figuresIn(one('#links').value), ...ofCourse];
  if (!figures.length) throw message('grade.noTasks');
  const here = { backend: parameters.get('backend'), lang: text.language };
  /** @type {Map<string, SetTask>} */
  const tasks = new Map();
  /** @type {string[]} */
  const leftOut = [];
  for (const [index, figure] of figures.entries()) {
    const lesson = `${figure.lesson}`;
    for (const attributes of isOfCourse(figure) ? await tasksOfLesson(lesson, articleUrl(lesson)) : [figure]) {
      const task = await openTask({ ...attributes, ...here }).catch(({ message: why, cause }) => {
        // Some of the course's tasks need a feature that not every device has.
        if (!isOfCourse(figure) || cause?.key !== 'task.noTarget')
          throw message('grade.badLink', { number: index + 1, why });
        leftOut.push(text.of('grade.leftOut', { lesson, why }));
      });
      if (task && !tasks.has(task.id)) tasks.set(task.id, task);
    }
  }
  return { tasks: [...tasks.values()], leftOut };
}

/** @param {(lesson: string) => URL} articleUrl */
async function grade(articleUrl) {
  /** @type {[string, Blob][]} */
  const files = [...chosen.values()].map((file) => [pathOf(file), file]);
  if (one('#pasted').value.trim()) files.push([text.of('grade.pastedName'), new Blob([one('#pasted').value])]);
  if (!files.length) throw message('grade.noFiles');
  const { tasks, leftOut } = await openTasks(articleUrl);
  const { rows, answers } = await worker.run('readHandIns', { tasks: tasks.map(({ id }) => id), files });
  const verdicts = await checkAll(tasks, answers, (done) => (one('progress').value = done / answers.length));

  const marked = markRows(text, tasks, rows, verdicts);
  const csv = await worker.run('gradesAsCsv', asCells(text, tasks, marked));
  one('#tasks').replaceChildren(...tasks.map(({ id, prompt }) => make('li', {}, prompt, ' ', make('code', {}, id))));
  one('table').replaceChildren(...asTableParts(text, tasks, marked));
  one('#save').onclick = () => saveFile('grades.csv', 'text/csv', csv);
  one('#results').hidden = false;
  return [text.of('grade.done', { rows: rows.length, answers: answers.length }), ...leftOut].join(' ');
}

/** @param {(lesson: string) => URL} articleUrl */
export function startPage(articleUrl) {
  one('#language').value = (parameters.get('lang') ?? navigator.language).slice(0, 2);
  one('#language').onchange = speak;
  for (const picker of [one('#files'), one('#folder')])
    picker.onchange = () => (choose(picker.files), (picker.value = ''));
  one('#forget').onclick = () => (chosen.clear(), choose([]), one('#files').focus());
  acceptDrops(document.documentElement, one('#drop'), choose);
  one('#grade').onclick = async () => {
    const [status, progress] = [one('#status'), one('progress')];
    if (!progress.hidden) return;
    [progress.hidden, one('#results').hidden, one('#failure').textContent] = [false, true, ''];
    progress.removeAttribute('value');
    status.textContent = text.of('grade.working');
    status.textContent = await grade(articleUrl).catch((cause) => {
      one('#failure').textContent = text.error(cause).message;
      return '';
    });
    progress.hidden = true;
  };
  document.body.classList.add('has-started');
  speak();
}
