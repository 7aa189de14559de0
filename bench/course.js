// The time from a click on a lesson in the contents to its text and its first finished frame, once its files are cached.
import { parseArgs } from 'node:util';
import { LESSONS } from '../scripts/lib/lesson-docs.js';
import { benchPage, printTable } from './page.js';

const {
  values: { software },
} = parseArgs({ options: { software: { type: 'boolean' } } });

/** @param {string} lesson Runs in the page. Gives milliseconds. */
async function change(lesson) {
  const figure = /** @type {import('../www/element/api.js').PipelineLab} */ (document.querySelector('pipeline-lab'));
  const started = performance.now();
  /** @type {HTMLElement} */ (document.querySelector(`#contents [href="?lesson=${lesson}"]`)).click();
  await figure.ready;
  while (!document.querySelector('article h2')) await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - started;
}

const { page, url, close } = await benchPage({ software });
await page.setViewportSize({ width: 1366, height: 768 });
await page.goto(`${url}/index.html?lesson=${LESSONS.at(-1)}`);
await page.locator('main > pipeline-lab').evaluate((/** @type {any} */ lab) => lab.ready);
const rows = LESSONS.map((lesson) => [lesson]);
// The first round compiles each lesson's pipelines.
for (let round = 0; round < 4; round++) {
  for (const row of rows) {
    await page.waitForTimeout(700);
    row.push((await page.evaluate(change, row[0])).toFixed(0));
  }
}
printTable(['Lesson', 'First', 'Second', 'Third', 'Fourth'], rows);
await close();
