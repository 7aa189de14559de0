import { expect, mountIn, test } from '../support/fixtures.js';
import { HEAD_ON, SQUARE, matte, single } from '../support/models.js';
import { expectColor, expectSame } from '../support/picture.js';

const live = (page) => page.evaluate(() => window.spy.live.size);
const work = (page) =>
  page.evaluate(() =>
    ['submit', 'drawArrays', 'drawArraysInstanced', 'requestAnimationFrame'].map((name) => window.spy.calls[name]),
  );
const resting = (page) => page.locator('pipeline-lab .still');

test('thirty figures share one device and one download, and only those in view work or hold memory', async ({
  openPage,
  backend,
}) => {
  const fetched = [];
  const before = (page) => page.on('request', (request) => fetched.push(request.url().split('/').at(-1)));
  const page = await openPage({ before, viewport: { width: 200, height: 300 }, reducedMotion: 'no-preference' });
  await page.evaluate(
    (attributes) => {
      for (let i = 0; i < 30; i++) {
        const lab = Object.assign(document.createElement('pipeline-lab'), attributes);
        Object.assign(lab.style, { width: '64px', height: '36px', marginBottom: '664px' });
        document.body.append(lab);
      }
    },
    { backend, lesson: 'mipmaps', controls: 'none' },
  );
  const visit = (index) =>
    page
      .locator('pipeline-lab')
      .nth(index)
      .evaluate((lab) => (lab.scrollIntoView(), lab.ready));
  await visit(0);
  const ofOne = await live(page);
  expect(await page.locator('canvas').count()).toBe(1);
  for (let index = 1; index < 30; index++) await visit(index);
  await expect(resting(page)).toHaveCount(29);
  await expect.poll(() => live(page)).toBeLessThanOrEqual(ofOne + 2);
  expect(await page.evaluate(() => window.spy.devices.length + window.spy.contexts.length)).toBe(1);
  expect(fetched.filter((name) => name.endsWith('.wasm'))).toHaveLength(1);

  await page.evaluate(() => scrollTo(0, 150));
  await expect(resting(page)).toHaveCount(30);
  const idle = await work(page);
  await page.waitForTimeout(500);
  expect(await work(page)).toEqual(idle);
  await visit(3);
  await expect(resting(page)).toHaveCount(29);
});

test('a model leaves the device while its figure is out of sight, and comes back as it was', async ({
  openPage,
  backend,
  site,
}) => {
  const page = await openPage();
  const lab = await mountIn(page, {
    backend,
    size: [64, 64],
    src: site.put('green.glb', single(SQUARE, matte([0, 1, 0])).glb()),
  });
  const picture = await lab.capture({ ...HEAD_ON, view: 'baseColor' });
  const held = await live(page);
  for (const wake of [() => lab.capture(), () => lab.run((element) => (element.hidden = false))]) {
    await lab.run((element) => (element.hidden = true));
    await expect.poll(() => live(page)).toBeLessThan(held - 8);
    await lab.set({ exposure: 2 });
    await wake();
    expectSame(await lab.capture(), picture);
  }
  await expect(resting(page)).toHaveCount(0);
  expectColor((await lab.screenshot()).at(32, 32), [0, 255, 0]);
});

test('a figure that starts in a closed <details> draws at its size once opened, and follows a zoom', async ({
  openPage,
  backend,
}) => {
  const page = await openPage();
  const lab = await mountIn(page, { backend, lesson: 'interpolation', size: [80, 40], wait: false });
  await lab.run((element) => document.body.appendChild(document.createElement('details')).append(element));
  await page
    .locator('details')
    .first()
    .evaluate((details) => (details.open = true));
  await expect(lab.find('canvas[role]')).toHaveAttribute('width', '80');
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setDeviceMetricsOverride', {
    width: 550,
    height: 450,
    deviceScaleFactor: 2,
    mobile: false,
  });
  await expect(lab.find('canvas[role]')).toHaveAttribute('width', '160');
});

test('thirty mounts leak no GPU object and no element', async ({ openPage, backend }) => {
  const page = await openPage();
  const cycle = (count) =>
    page.evaluate(
      async ([attributes, times]) => {
        for (let i = 0; i < times; i++) {
          const lab = Object.assign(document.createElement('pipeline-lab'), attributes, {
            lesson: ['compute', 'interpolation'][i % 2],
          });
          lab.style.width = '60px';
          await document.body.appendChild(lab).ready;
          (window.mounted ??= []).push(new WeakRef(lab));
          lab.remove();
        }
        await new Promise((resolve) => setTimeout(resolve, 600));
      },
      [{ backend, controls: 'compact', panels: 'stats' }, count],
    );
  await cycle(4);
  const before = await live(page);
  await cycle(30);
  await expect.poll(() => live(page)).toBeLessThanOrEqual(before);
  const survivors = () =>
    page.requestGC().then(() => page.evaluate(() => window.mounted.filter((it) => it.deref()).length));
  await expect.poll(survivors).toBeLessThanOrEqual(2);
});
