// What a student waits for on each lesson's own scene: a pixel's history, `diagnose()`, and `check()` of its first task.
import { parseArgs } from 'node:util';
import { tasksOf } from '../scripts/lib/articles.js';
import { LESSONS } from '../scripts/lib/lesson-docs.js';
import { benchPage, median, printTable } from './page.js';

const {
  values: { software },
} = parseArgs({ options: { software: { type: 'boolean' } } });

/**
 * Runs in the page. Each question is asked twice, since the first time compiles pipelines.
 * @param {import('../www/element/api.js').PipelineLab} lab
 * @param {string | undefined} task Its markup.
 */
async function timeQuestions(lab, task) {
  /** @type {[name: string, ms: number][]} */
  const times = [];
  /** @type {(name: string, ask: (again: number) => Promise<unknown>) => Promise<void>} */
  const time = async (name, ask) => {
    for (const [again, which] of ['first', 'again'].entries()) {
      const start = performance.now();
      // A back end may lack what a lesson needs.
      await ask(again).then(() => times.push([`${name}, ${which}`, performance.now() - start]), Boolean);
    }
  };
  await lab.ready;
  await time("A pixel's history", (again) => lab.pixelHistory((lab.clientWidth >> 1) + again, lab.clientHeight >> 1));
  await time('`diagnose()`', () => lab.diagnose());
  if (!task) return times;
  lab.insertAdjacentHTML('afterend', task);
  document.querySelector('lab-task')?.shadowRoot?.querySelector('button')?.click();
  await lab.ready;
  await time('`check()`', () => lab.check());
  return times;
}

/** @type {Record<string, string[]>} */
const rows = {};
for (const backend of ['webgpu', 'webgl2']) {
  const { figure, open, close } = await benchPage({ software });
  const results = [];
  for (const lesson of LESSONS.slice(0, software ? 2 : undefined)) {
    await open(`backend=${backend}&lesson=${lesson}`);
    const times = await figure.evaluate(timeQuestions, tasksOf(lesson)[0]);
    results.push(...times.map(([name, ms]) => ({ name, ms, lesson })));
  }
  for (const [name, entries] of Map.groupBy(results, (it) => it.name)) {
    const [worst] = entries.toSorted((a, b) => b.ms - a.ms);
    const typical = median(entries.map((it) => it.ms));
    (rows[name] ??= []).push(`${typical.toFixed(0)}; ${worst.ms.toFixed(0)} in \`${worst.lesson}\``);
  }
  await close();
}
printTable(
  ['Median; worst', 'WebGPU', 'WebGL2'],
  Object.entries(rows).map(([name, cells]) => [name, ...cells]),
);
