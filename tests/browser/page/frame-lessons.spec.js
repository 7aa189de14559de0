// A lesson that is written as a frame has no editors, and leads to the sandbox.
import { Lab, expect, test } from '../support/fixtures.js';

const WIDTH = 'uniforms.outline_width';

test('it opens in the sandbox as it is, runs at once, and leaves the draft alone', async ({ openPage, site }) => {
  const viewport = { width: 1366, height: 768 };
  const page = await openPage({ url: `${site.url}/index.html?lesson=sandbox`, viewport });
  const open = async (url) => {
    if (url) await page.goto(url);
    const lab = new Lab(page, await page.locator('pipeline-lab:defined').elementHandle());
    await lab.ready();
    return lab;
  };
  const drafts = () => page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.includes('draft')));
  const typedIn = await open();
  await page.locator('.cm-content').first().focus();
  await page.keyboard.insertText('// Mine\n');
  await expect.poll(async () => `${await drafts()}`).toContain('// Mine');
  // The draft names the shader as a suspect until that has finished a frame.
  await typedIn.run((lab) => lab.finish());
  await expect.poll(async () => `${await drafts()}`).toContain('"suspect":null');
  const kept = await drafts();

  const lesson = await open(`${site.url}/embed.html?lesson=stencil&panels=&lang=es`);
  await lesson.set({ [WIDTH]: 0.1, 'camera.eye': [1, 1, 3] });
  const settings = await lesson.get();
  await expect(page.getByRole('slider', { name: 'Ancho del contorno' })).toBeAttached();
  await expect(page.locator('.editor, .hidden-draws')).toHaveCount(0);
  const link = page.getByRole('link', { name: 'Abrir en el taller libre' });
  await expect(link).toHaveAttribute('target', '_blank');

  const sandbox = await open(await link.getAttribute('href'));
  expect(await sandbox.run((lab) => lab.lesson)).toBe('sandbox');
  expect(await sandbox.get()).toEqual(settings);
  expect(await sandbox.problems()).toEqual([]);
  expect(await drafts()).toEqual(kept);
});
