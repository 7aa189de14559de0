// The gradebook and its verdicts as rows of cells, for the page and for the CSV.
import { verdictInWords } from '../panels/task/verdict.js';
import { make } from '../ui/dom.js';

/** @import { Text } from '../base/text.js' */
/** @import { Gradebook, Judged } from '../base/types.js' */
/** @import { SetTask } from './marking.js' */

/** @typedef {{ name: string, marks: (number | null)[], total: number | null, notes: string[], files: string }} Marked */

/** @type {(text: Text, tasks: SetTask[], rows: Gradebook['rows'], verdicts: (Judged | Error)[]) => Marked[]} */
export function markRows(text, tasks, rows, verdicts) {
  /** @type {(verdict: Judged | Error | undefined, task: number) => string[]} */
  const noteOn = (verdict, task) => {
    if (verdict instanceof Error) return [text.of('grade.unchecked', { number: task + 1, why: verdict.message })];
    if (!verdict || verdict.passed) return [];
    return [text.of('grade.ofTask', { number: task + 1, why: verdictInWords(text, verdict, tasks[task].atMost) })];
  };
  const marked = rows.map(({ name, files, answers, notes }) => {
    const own = answers.map((place) => (place === null ? undefined : verdicts[place]));
    const marks = own.map((verdict) => (!verdict || verdict instanceof Error ? null : Number(verdict.passed)));
    const total = name || own.some(Boolean) ? marks.filter(Boolean).length : null;
    const told = [...notes.map((note) => text.tell(note)), ...own.flatMap(noteOn)];
    return { name, marks, total, notes: told, files: files.join(', ') };
  });
  // Rows with no name need the teacher's eye, so they come first.
  return marked.sort((a, b) => a.name.localeCompare(b.name, text.language));
}

/** @type {(text: Text, tasks: string[]) => string[]} */
const headings = (text, tasks) => [
  text.of('grade.name'),
  ...tasks,
  ...['grade.total', 'grade.notes', 'grade.files'].map((key) => text.of(key)),
];

/** @type {(text: Text, tasks: SetTask[], rows: Marked[]) => (string | number | null)[][]} */
export const asCells = (text, tasks, rows) => [
  headings(
    text,
    tasks.map(({ id }, index) => `${index + 1} ${id}`),
  ),
  ...rows.map(({ name, marks, total, notes, files }) => [name, ...marks, total, notes.join(' '), files]),
];

/** @type {(text: Text, tasks: SetTask[], rows: Marked[]) => HTMLElement[]} */
export function asTableParts(text, tasks, rows) {
  const numbers = tasks.map((_, index) => `${index + 1}`);
  const heads = headings(text, numbers).map((name) => make('th', { scope: 'col' }, name));
  /** @param {number | null} mark */
  const markCell = (mark) => {
    const [sign, meaning] = mark === null ? ['–', 'missing'] : mark ? ['✓', 'passed'] : ['✗', 'failed'];
    return make(
      'td',
      { className: meaning },
      make('span', { role: 'img', ariaLabel: text.of(`grade.${meaning}`) }, sign),
    );
  };
  const body = rows.map(({ name, marks, total, notes, files }) =>
    make(
      'tr',
      {},
      make('th', { scope: 'row' }, make('bdi', {}, name || '?')),
      ...marks.map(markCell),
      make('td', {}, `${total ?? ''}`),
      make('td', { className: 'notes' }, ...notes.map((note) => make('p', {}, note))),
      make('td', { className: 'notes' }, files),
    ),
  );
  return [make('thead', {}, make('tr', {}, ...heads)), make('tbody', {}, ...body)];
}
