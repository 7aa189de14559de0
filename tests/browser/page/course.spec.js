// index.html: finding one's way, the glossary, and text that does not wait for the renderer.
import { violations } from '../support/axe.js';
import { LESSONS, expect, test } from '../support/fixtures.js';
import { labIn } from '../support/hosts.js';

const PHONE = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 0.25 };

test('it opens on the overview and leads on, in each language, and Back works', async ({ openPage, site }) => {
  const page = await openPage({ url: site.url, locale: 'es-MX', ...PHONE });
  const lab = await labIn(page);
  await page.locator('[rel=next]').click();
  await expect(page).toHaveURL(/\?lesson=triangle$/);
  await expect(page.locator('article')).toBeFocused();
  await page.getByLabel('Idioma').selectOption('ko');
  await page.locator('#place').click();
  await expect(page.locator('#contents li a')).toHaveCount(LESSONS.length);
  await page.locator('#contents').getByRole('link', { name: '보간' }).click();
  await expect(page).toHaveTitle('보간 · Pipeline Lab');
  await expect(page.locator('article')).toContainText('프래그먼트');
  await expect(page.locator('#contents')).toBeHidden();
  for (let i = 0; i < 3; i++) await page.goBack();
  await expect(page.locator('[aria-current=page]')).toHaveText('Panorama');
  await expect.poll(() => lab.get()).toHaveProperty(['prepass']);
  const listed = await lab.run((element) => element.lessons());
  expect(listed.map(({ title }) => title)).toEqual(await page.locator('#contents li a').allTextContents());
});

test('the text, the contents and the glossary work before the renderer has come, and a step waits for it', async ({
  openPage,
  site,
}) => {
  const held = Promise.withResolvers();
  const before = (page) => page.route('**/*.wasm', (route) => held.promise.then(() => route.continue()));
  const page = await openPage({ url: `${site.url}/?lesson=topology`, before, bypassCSP: true, ...PHONE });
  await page.locator('[rel=next]').click();
  const term = page.locator('article dfn a[href="?term=front-face"]');
  await term.press('Enter');
  await expect(page.locator('#glossary dt')).toHaveText([/front/i]);
  await expect(page.locator('#glossary')).toBeInViewport({ ratio: 1 });
  await page.keyboard.press('Escape');
  await expect(term).toBeFocused();
  await page.locator('#place').click();
  expect(await violations(page)).toEqual([]);
  await page.locator('#contents').getByRole('link', { name: 'Glossary' }).click();
  await expect(page.locator('#glossary dt').nth(60)).toBeAttached();
  expect(await violations(page)).toEqual([]);
  await page.getByRole('button', { name: 'Close' }).click();

  const step = page.locator('section lab-set').nth(1);
  await step.locator('button').press('Enter');
  held.resolve();
  await expect(step.locator('button')).toHaveAttribute('aria-pressed', 'true');
  expect(await (await labIn(page)).get()).toMatchObject(JSON.parse(await step.getAttribute('state')));
});

test('text that fails to load says so, and can be tried again', async ({ openPage, site }) => {
  const before = (page) => page.route('**/articles/**', (route) => route.fulfill({ status: 503 }));
  const page = await openPage({ url: `${site.url}/?lesson=interpolation`, before, ...PHONE });
  await expect(page.locator('#unread')).toBeVisible();
  await page.unrouteAll();
  await page.locator('#unread button').click();
  await expect(page.locator('article h2')).toBeVisible();
  await expect(page.locator('#unread')).toBeHidden();

  await page.goto(`${site.url}/?lesson=${encodeURIComponent('../<b>')}`);
  await expect(page.locator('.error')).toContainText('cannot be "../<b>"');
  await expect(page.locator('article')).toBeEmpty();
});

test("the reader's place and settings outlast a task and a reload, and a step pressed meanwhile wins", async ({
  openPage,
  site,
}) => {
  const page = await openPage({
    url: `${site.url}/?lesson=blending`,
    viewport: { width: 1100, height: 600 },
    deviceScaleFactor: 0.25,
  });
  const step = (index) => page.locator('section lab-set button').nth(index);
  const task = page.locator('lab-task button').first();
  await step(1).click();
  await task.click();
  await expect(page.locator('.task')).toBeVisible();
  await task.click();
  await expect(step(1)).toHaveAttribute('aria-pressed', 'true');

  await task.click();
  await expect(page.locator('.task')).toBeVisible();
  const place = await page.evaluate(() => scrollY);
  await page.reload();
  await expect(step(1)).toHaveAttribute('aria-pressed', 'true');
  // The task's button has other words now, and the page's height may differ by a line.
  expect(Math.abs((await page.evaluate(() => scrollY)) - place)).toBeLessThan(100);

  const held = Promise.withResolvers();
  await page.route('**/*.wasm', (route) => held.promise.then(() => route.continue()));
  await page.reload();
  await step(2).click();
  held.resolve();
  await expect(page.locator('[data-pane=stats] table').first()).toBeInViewport();
  await expect(step(2)).toHaveAttribute('aria-pressed', 'true');

  // A fragment that names a step is no link, and resets nothing.
  const id = await page.locator('section').last().getAttribute('id');
  await page.evaluate((it) => (location.hash = it), id);
  await expect(page.locator(`#${id}`)).toBeInViewport();
  expect(await page.locator('main > pipeline-lab').getAttribute('link')).toBe('');
});
