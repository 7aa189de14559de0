// Each task of the course starts wrong, can be solved, and is not fooled. tests/tasks/ has the answers.
import { LANGUAGES } from '../../../scripts/lib/lesson-docs.js';
import { idOfTask, tasksOf } from '../../../scripts/lib/articles.js';
import { answersOf } from '../support/expectations.js';
import { CAPTURES_ONLY, LESSONS, expect, test } from '../support/fixtures.js';

/** An answer's settings. It may give a text as edits to the one that the task starts with. */
function settingsOf(answer, start) {
  const edited = (text, edit) => (expect(text).toContain(edit.replace), text.replace(edit.replace, () => edit.with));
  const valueOf = (key, value) =>
    [value].flat()[0]?.with === undefined ? value : [value].flat().reduce(edited, start[key]);
  return Object.fromEntries(Object.entries(answer).map(([key, value]) => [key, valueOf(key, value)]));
}

for (const lesson of LESSONS) {
  const tasks = tasksOf(lesson);
  if (!tasks.length) continue;

  test(`the tasks of ${lesson} are the same in each language, and each has its answers`, () => {
    const shapeOf = (markup) => ({
      tag: markup.match(/^<lab-task(?:'[^']*'|"[^"]*"|[^>])*>/)[0].replace(/\s+/g, ' '),
      parts: markup.match(/<(h3|p|ol hidden|li)(?=\s*>)/g).join(''),
    });
    const shapes = tasks.map(shapeOf);
    for (const language of LANGUAGES) expect(tasksOf(lesson, language).map(shapeOf), language).toEqual(shapes);
    for (const { tag, parts } of shapes) {
      expect(tag).toContain('series="course"');
      expect(parts).toMatch(/^<h3<p<ol hidden(<li)+$/);
    }
    expect(Object.keys(answersOf(lesson))).toEqual(tasks.map(idOfTask));
  });

  for (const markup of tasks) {
    test(`the task ${idOfTask(markup)} of ${lesson} tells right from wrong`, async ({ mount, sharedPage, backend }) => {
      const answers = answersOf(lesson)[idOfTask(markup)];
      const { solution, wrong, needs } = { ...answers, ...answers[backend] };
      // The task opens at once, so the lesson's own scene is never built.
      const lab = await mount({ lesson, state: '', size: [64, 36], wait: false, ...CAPTURES_ONLY });
      await sharedPage.evaluate((html) => {
        localStorage.clear();
        document.querySelector('pipeline-lab').insertAdjacentHTML('afterend', html);
        document.querySelector('lab-task').shadowRoot.querySelector('button').click();
        // Out of sight, it draws no target for a student to look at.
        document.querySelector('pipeline-lab').hidden = true;
      }, markup);
      if (needs) return expect(lab.check()).rejects.toThrow(needs);

      expect((await lab.check()).passed, 'the start').toBe(false);
      const start = await lab.get();
      const checked = async (answer) => (await lab.set({ ...start, ...settingsOf(answer, start) }), lab.check());
      expect(wrong.length).toBeGreaterThan(0);
      for (const answer of wrong) expect((await checked(answer)).passed, JSON.stringify(answer)).toBe(false);
      expect(await checked(solution), 'the solution').toMatchObject({ passed: true });
    });
  }
}
