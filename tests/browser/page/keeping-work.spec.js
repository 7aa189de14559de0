// What a reader has typed or set outlasts moving about the course, other tabs and later releases.
import { readFileSync } from 'node:fs';
import { inRoot } from '../../../scripts/lib/run.js';
import { expect, test } from '../support/fixtures.js';
import { RED_SHADER, labIn } from '../support/hosts.js';

const SMALL = { viewport: { width: 420, height: 800 }, deviceScaleFactor: 0.25 };
const stored = (name) => JSON.parse(readFileSync(inRoot(`tests/stored/${name}.json`), 'utf8'));
const editorOf = (page) => page.getByRole('textbox', { name: 'WGSL source' });

async function openLab(page) {
  const lab = await labIn(page);
  await lab.ready();
  return lab;
}

async function write(page, text) {
  await editorOf(page).click();
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText(text);
}

/** The texts in the History dialog, newest first. It is left open. */
async function historyOf(page) {
  await page.getByRole('button', { name: 'History' }).click();
  const dialog = page.getByRole('dialog');
  const texts = [];
  for (let index = 0; index < (await dialog.locator('option').count()); index++) {
    await dialog.getByRole('combobox').selectOption({ index });
    texts.push(...(await dialog.locator('pre').allTextContents()));
  }
  return texts;
}

test('typed text is there after Next and Back, and one more key adds to it', async ({ openPage, site }) => {
  const page = await openPage({ url: `${site.url}/index.html?lesson=stages`, ...SMALL });
  const lab = await openLab(page);
  await page.getByRole('button', { name: 'Editor' }).click();
  await write(page, RED_SHADER);
  await page.locator('[rel=next]').click();
  await expect(page).toHaveTitle(/^Buffers/);
  await page.goBack();
  await page.getByRole('button', { name: 'Editor' }).click();
  await expect(editorOf(page)).toContainText('@fragment fn f()');
  await editorOf(page).click();
  await page.keyboard.press('Control+End');
  await page.keyboard.type(' ');
  expect((await lab.get()).shader).toBe(`${RED_SHADER} `);
  await page.goto(`${site.url}/embed.html?lesson=culling`);
  await page.evaluate(() => sessionStorage.clear());
  await page.goto(`${site.url}/index.html?lesson=stages`);
  expect((await (await openLab(page)).get()).shader).toBe(`${RED_SHADER} `);
});

test('editing an example, here or in a second tab, leaves the earlier text in the history', async ({
  browser,
  site,
}) => {
  const context = await browser.newContext({ reducedMotion: 'reduce', ...SMALL });
  const [first, second] = [await context.newPage(), await context.newPage()];
  for (const page of [first, second]) await page.goto(`${site.url}/embed.html?lesson=stages&panels=experiments`);
  await openLab(first);
  await write(first, RED_SHADER);
  const examples = [];
  for (const [index, page] of [second, first].entries()) {
    const lab = await openLab(page);
    await page.locator('.experiments button').nth(index).click();
    await editorOf(page).click();
    await page.keyboard.press('Control+End');
    await page.keyboard.type('// mine');
    examples.unshift((await lab.get()).shader);
  }
  await second.reload();
  const lab = await openLab(second);
  expect(await historyOf(second)).toEqual([...examples, RED_SHADER]);
  await second.getByRole('button', { name: 'Restore this version' }).click();
  expect((await lab.capture()).at(4, 4)).toEqual([255, 0, 0]);
  await context.close();
});

for (const [version, lesson] of [
  [1, 'stages'],
  [2, 'stages'],
  [3, 'sandbox'],
]) {
  test(`a stored draft of version ${version} opens whole`, async ({ openPage, site }) => {
    const { key, state, draft, opens, history } = stored(`draft-${version}`);
    const before = (page) => page.addInitScript((pair) => localStorage.setItem(...pair), [key, JSON.stringify(draft)]);
    const url = `${site.url}/embed.html?lesson=${lesson}&panels=&state=${encodeURIComponent(JSON.stringify(state))}`;
    const page = await openPage({ url, before, ...SMALL });
    expect(await (await openLab(page)).get()).toMatchObject(opens.shader ? opens : { shader: opens });
    expect(await historyOf(page)).toEqual(history);
  });
}

test('a stored snapshot of version 1 opens whole, and only in its own lesson', async ({ mount }) => {
  const snapshot = stored('snapshot-1');
  const lab = await mount({ lesson: 'depth-clip', size: [16, 16] });
  const restore = (what) => lab.run((element, it) => element.restore(it), what);
  await expect(restore(snapshot)).rejects.toThrow('"culling"');
  await expect(restore({})).rejects.toThrow('save()');
  await lab.attribute('lesson', 'culling');
  await restore(snapshot);
  expect(await lab.get()).toMatchObject(snapshot.settings);
});

test('settings and the camera outlast Back, Forward, a reload and a change of language', async ({ openPage, site }) => {
  const page = await openPage({ url: `${site.url}/index.html?lesson=culling`, ...SMALL });
  let lab = await openLab(page);
  await lab.set({ 'primitive.cullMode': 'front' });
  await lab.find('canvas[role]').press('ArrowLeft');
  const culling = await lab.get();
  await page.locator('[rel=next]').click();
  await expect(page).toHaveTitle(/^Interpolation/);
  await lab.set({ varying: 'weights' });
  const interpolation = await lab.get();

  for (const [move, wanted] of [
    [() => page.goBack(), culling],
    [() => page.goForward(), interpolation],
    [() => page.reload(), interpolation],
    [() => page.locator('header select').selectOption('ko'), interpolation],
    [() => page.locator('[rel=prev]').click(), culling],
  ]) {
    await move();
    lab = await openLab(page);
    await expect.poll(() => lab.get()).toEqual(wanted);
  }
  await expect(page).toHaveTitle(/^컬링/);
});

test('a visit on which the renderer fails to load erases nothing, and the page recovers', async ({
  openPage,
  site,
}) => {
  const page = await openPage({ url: `${site.url}/index.html?lesson=depth-clip`, ...SMALL });
  await (await openLab(page)).set({ 'camera.eye': [7, 8, 9] });
  await page.route('**/webgpu-*.wasm', (route) => route.fulfill({ status: 503 }));
  await page.reload();
  await expect(page.locator('.error')).toContainText('503');
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).click();
  const lab = await openLab(page);
  await expect.poll(async () => (await lab.get())['camera.eye']).toEqual([7, 8, 9]);
});
