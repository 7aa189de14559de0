// `npm run docs`: writes the files that lib/lesson-docs.js makes, and takes the pictures in docs/images.
import './build.js';
import { writeFileSync } from 'node:fs';
import { SOFTWARE_FLAGS, chromium, installBrowser } from './lib/browser.js';
import { LESSONS, courseContents, lessonDocs, settingsTypes } from './lib/lesson-docs.js';
import { inRoot } from './lib/run.js';

/** @import { PipelineLab } from '../www/element/element.js' */

writeFileSync(inRoot('www/course/contents.json'), courseContents());
installBrowser();
const { chromium: playwright } = await import('@playwright/test');
const { serve } = await import('./lib/serve.js');
const server = await serve({ '/': inRoot('dist') });
const browser = await playwright.launch({ ...chromium(), args: SOFTWARE_FLAGS });
const page = await browser.newPage({ viewport: { width: 720, height: 405 }, reducedMotion: 'reduce' });
const shoot = (/** @type {string} */ name) => page.screenshot({ path: inRoot(`docs/images/${name}.jpg`), quality: 85 });

/** @type {Parameters<typeof lessonDocs>[0]} */
const schemas = {};
for (const id of LESSONS) {
  await page.goto(`${server.url}/embed.html?controls=none&lesson=${id}`, { waitUntil: 'networkidle' });
  schemas[id] = await page
    .locator('main > pipeline-lab')
    .evaluate((/** @type {PipelineLab} */ lab) => lab.ready.then(() => lab.schema()));
  // Labels and a second picture come a little later.
  await page.waitForTimeout(id === 'compare' ? 5000 : 500);
  await shoot(id);
}
writeFileSync(inRoot('docs/lessons.md'), lessonDocs(schemas));
writeFileSync(inRoot('www/element/settings.d.ts'), settingsTypes(schemas));

await page.setViewportSize({ width: 1366, height: 768 });
await page.goto(`${server.url}/?lesson=shadows`);
// Two steps, so that the code has a change to mark.
for (const index of [2, 3]) {
  const step = page.locator('article section').nth(index);
  await step.evaluate((section) => section.previousElementSibling?.scrollIntoView());
  await step.locator('lab-set button').click();
  await page.waitForTimeout(5000);
}
await shoot('page');
await browser.close();
server.close();
