import { violations } from '../support/axe.js';
import { expect, test } from '../support/fixtures.js';
import { labIn } from '../support/hosts.js';

const PHONE = { viewport: { width: 360, height: 740 } };

test('axe-core finds nothing in a problem, the share dialog or embed.html', async ({ openPage, site }) => {
  const page = await openPage({
    url: `${site.url}/embed.html?lesson=interpolation&lang=ko#state={"varying":"integer"}`,
    bypassCSP: true,
    ...PHONE,
  });
  const lab = await labIn(page);
  await expect(lab.find('[role=status] .problem')).toBeVisible();
  expect(await violations(page)).toEqual([]);
  await page.getByRole('button', { name: '공유' }).click();
  await lab.find('.share .address input').fill('example.edu');
  expect(await violations(page)).toEqual([]);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: '공유' })).toBeFocused();
});

test("the canvas's description follows its state", async ({ mount }) => {
  const lab = await mount({ lesson: 'interpolation', size: [32, 32] });
  await expect(lab.find('canvas')).not.toHaveAccessibleName(/Changed/);
  await lab.set({ varying: 'weights', correctFlat: false });
  await expect(lab.find('canvas')).toHaveAccessibleName(
    /A textured card.*Value: The three weights; Correct flat on WebGL2: off\./,
  );
  await lab.set({ varying: 'integer' });
  await expect(lab.find('canvas')).toHaveAccessibleName(/The three weights.*Out of date/);
});

test('Tab reaches every control, each with a visible focus that nothing covers', async ({ openPage, site }) => {
  const page = await openPage({ url: `${site.url}/?lesson=compute`, ...PHONE, deviceScaleFactor: 0.5 });
  const lab = await labIn(page);
  for (const pane of ['pixel', 'editor']) await lab.find(`[name="tab.${pane}"]`).click();
  await expect(lab.find('.cm-content')).toBeVisible();
  await page.locator('#skip').focus();
  const reached = [];
  while (reached.at(-1)?.name !== 'Pick by keyboard' && reached.length < 120) {
    await page.keyboard.press('Tab');
    reached.push(
      await page.evaluate(() => {
        const host = document.activeElement;
        const focused = host.shadowRoot?.activeElement ?? host;
        const name = (focused.ariaLabel ?? focused.name) || focused.textContent.trim();
        const { left, top, height } = [...focused.getClientRects()].at(0);
        const isCovered =
          host.closest('#reading') && document.elementFromPoint(left + 2, top + height / 2)?.closest('pipeline-lab');
        return {
          name,
          isSeen: !isCovered && getComputedStyle(focused.closest('.code') ?? focused).outlineStyle !== 'none',
        };
      }),
    );
  }
  expect(reached.filter(({ isSeen }) => !isSeen)).toEqual([]);
  const expected = ['Next Sandbox', 'Reset', 'Share…', 'WGSL source', 'Undo', 'Cells to paint', 'Pick by keyboard'];
  expect(reached.map(({ name }) => name).filter((name) => expected.includes(name))).toEqual(expected);
});

test('the motion of a figure with no controls can still be stopped', async ({ mount }) => {
  const lab = await mount({ lesson: 'mipmaps', size: [120, 60], state: { playing: true } });
  await lab.find('canvas').press('Tab');
  await expect(lab.find('.pause')).toHaveCSS('opacity', '1');
  await lab.page.keyboard.press('Enter');
  expect((await lab.get()).playing).toBe(false);
});
