import { readFileSync } from 'node:fs';
import { CAPTURES_ONLY, LESSONS, expect, mountIn, test } from '../support/fixtures.js';
import { LIGHT_STATES } from '../support/light-states.js';
import { SQUARE, single } from '../support/models.js';
import { expectSame } from '../support/picture.js';

const FULL = { controls: 'full', size: [360] };
const downloaded = async (page, click) => {
  const [download] = await Promise.all([page.waitForEvent('download'), click()]);
  return readFileSync(await download.path(), 'utf8');
};

for (const lesson of LESSONS) {
  test(`${lesson} has words for all that it shows, and each experiment changes the settings`, async ({ mount }) => {
    const lab = await mount({
      ...CAPTURES_ONLY,
      lesson,
      controls: 'full',
      panels: 'text experiments',
      size: [130],
      state: LIGHT_STATES[lesson],
    });
    const start = await lab.get();
    await expect(lab.find('.experiments button').nth(2)).toBeVisible();
    const buttons = await lab.find('.experiments button:visible').all();
    for (const button of buttons) {
      // Before the next frame, so that the heavy ones are never drawn.
      const [settings, words] = await button.evaluate(async (it) => {
        const { host } = it.getRootNode();
        it.click();
        await Promise.resolve();
        const seen = [host.get(), host.shadowRoot.textContent];
        host.shadowRoot.querySelector('.toolbar button:nth-child(2)').click();
        return seen;
      });
      expect(settings).not.toEqual(start);
      expect(words).not.toMatch(/(lesson|experiment|label|rule|fix)\.\w|undefined/);
    }
    expect(await lab.get()).toEqual(start);
  });
}

test('a problem offers its fix and its rule, and hints="off" hides the help', async ({ mount }) => {
  const state = { 'multisample.count': 1, 'multisample.alphaToCoverageEnabled': true };
  const lab = await mount({ ...FULL, lesson: 'descriptor', panels: 'experiments', state, hints: 'off' });
  await expect(lab.find('.problem')).toContainText('count must be more than 1');
  await expect(lab.find('.problem a')).toHaveAttribute('href', /TR\/webgpu\/#.*gpumultisamplestate/);
  await expect(lab.find('.problem button, .experiments')).toHaveCount(0);
  expect((await lab.problems())[0].message).not.toContain('Set count to 4');
  await expect(lab.find('[name="multisample.count"]')).toHaveAttribute('aria-invalid', 'true');

  await lab.run((element) => (element.hints = null));
  await expect(lab.find('.problem')).toContainText('Set count to 4');
  await lab.find('.problem button').click();
  expect([await lab.problems(), (await lab.get())['multisample.count']]).toEqual([[], 4]);
});

test('a field can be left out, and then shows its default', async ({ mount }) => {
  const lab = await mount({ ...FULL, lesson: 'descriptor', panels: '' });
  await lab.find('summary:text-is("multisample")').click();
  await lab.find('[name="multisample.count"]').selectOption({ label: '(1)' });
  await lab.find('[name="multisample.mask"]').fill('5');
  await lab.find('[name="multisample.mask"]').press('Enter');
  expect(await lab.get()).toMatchObject({ 'multisample.count': null, 'multisample.mask': 5 });
  await lab.find('[name="multisample.mask"]').fill('');
  await lab.find('[name="multisample.mask"]').press('Enter');
  expect((await lab.get())['multisample.mask']).toBe(null);
});

test('the code marks the last change, copies, and goes home', async ({ openPage }) => {
  const page = await openPage({ permissions: ['clipboard-read', 'clipboard-write'] });
  const lab = await mountIn(page, { ...FULL, lesson: 'descriptor', panels: 'code' });
  await expect(lab.find('pre')).toContainText("cullMode: 'none'");
  await lab.find('[name="primitive.cullMode"]').selectOption('back');
  await expect(lab.find('pre mark')).toHaveText(["cullMode: 'back',"]);
  await lab.find('[aria-label=Language]').selectOption('rust');
  await expect(lab.find('pre mark')).toHaveText(['cull_mode: Some(wgpu::Face::Back),']);
  await lab.find('button:text-is("Copy")').click();
  expect((await page.evaluate(() => navigator.clipboard.readText())).trim()).toBe(
    (await lab.inspect())[0].pipelines[0].rust,
  );
  await lab.find('[aria-label=Language]').selectOption('wgsl');
  await expect(lab.find('pre')).toContainText('fn from_buffer');
  expect(await downloaded(page, () => lab.find('button:text-is("Take it home")').click())).toContain(
    "cullMode: 'back'",
  );
});

test('opening the inspector changes no figure, and makes no other device', async ({ openPage, site }) => {
  const page = await openPage();
  const other = await mountIn(page, { src: site.put('square.glb', single(SQUARE).glb()) });
  const lab = await mountIn(page, { size: [200], panels: 'text' });
  const before = await other.capture({ exposure: 2 });
  await lab.attribute('panels', 'code');
  await expect(lab.find('pre')).toContainText("depthCompare: 'equal'");
  expectSame(await other.capture(), before);
  expect(await page.evaluate(() => window.spy.devices.length)).toBe(1);

  await lab.find('[aria-label=Pass]').selectOption('shadow');
  await expect(lab.find('.inspector dl')).toContainText('GPU time');
  await lab.find('.inspector li button').click();
  await expect(lab.find('dialog canvas')).toHaveJSProperty('width', 256);
});

test('a page that starts with several lessons opens one device and fetches one wasm', async ({ openPage, site }) => {
  const tags = ['overview', 'mipmaps', 'descriptor'].map(
    (lesson) => `<pipeline-lab lesson="${lesson}" controls="none"></pipeline-lab>`,
  );
  const url =
    site.url +
    site.put('three.html', `<!doctype html><script type="module" src="/pipeline-lab.js"></script>${tags.join('')}`);
  const page = await openPage({ url, viewport: { width: 100, height: 300 } });
  const counts = await page.evaluate(async () => {
    await Promise.all([...document.querySelectorAll('pipeline-lab')].map((lab) => lab.ready));
    return [
      window.spy.devices.length,
      performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.wasm')).length,
    ];
  });
  expect(counts).toEqual([1, 1]);
});

test('a pixel is picked by pointer or by keyboard', async ({ mount }) => {
  const lab = await mount({ lesson: 'descriptor', size: [188], panels: 'code' });
  await expect(lab.find('pre')).toBeVisible();
  await lab.find('.stage canvas').click({ position: { x: 100.5, y: 75.5 } });
  await expect(lab.find('.pixel [role=status]')).toContainText(/Pixel 100, 75.*Visible/);
  await expect(lab.find('.pixel .picked')).toBeInViewport();
  await lab.find('button:text-is("Pick by keyboard")').press('Enter');
  await lab.page.keyboard.press('ArrowLeft');
  await lab.page.keyboard.press('Shift+ArrowUp');
  await expect(lab.find('.pixel [role=status]')).toContainText('Pixel 99, 65');
});

test('where there is no timer, the page says so', async ({ openPage }) => {
  const before = (page) =>
    page.addInitScript(() => {
      const { getExtension } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.getExtension = function (name) {
        return name.includes('timer') ? null : getExtension.call(this, name);
      };
    });
  const lab = await mountIn(await openPage({ before }), {
    lesson: 'prepass',
    backend: 'webgl2',
    size: [80],
    panels: 'passes stats',
    state: { layers: 1 },
  });
  await expect(lab.find('.strip')).toContainText('no timer here');
  expect((await lab.stats()).passes[0].gpuMs).toBe(null);
  await lab.find('.comparison button').click();
  await expect(lab.find('.comparison')).toContainText('no GPU timer');
});

test('a measurement holds the other figures still', async ({ mount }) => {
  const moving = await mount({ size: [32, 32], state: { playing: true } });
  const measured = await mount({ size: [32, 32] });
  await expect.poll(async () => (await moving.get()).time).toBeGreaterThan(0);
  const drift = await measured.run(async (lab, other) => {
    const stats = lab.stats();
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    const before = other.get().time;
    await stats;
    return other.get().time - before;
  }, moving.handle);
  expect(drift).toBe(0);
  const after = (await moving.get()).time;
  await expect.poll(async () => (await moving.get()).time).toBeGreaterThan(after);
});
