import { expect, mountIn, test } from '../support/fixtures.js';
import { HEAD_ON, SQUARE, matte, single, solid } from '../support/models.js';
import { Picture, expectColor, expectDifferent, expectSame } from '../support/picture.js';

const textured = () =>
  single(SQUARE, (it) => matte([1, 1, 1], { pbr: { baseColorTexture: it.texture(solid(200, 60, 20)) } }));
const deviceCount = (page) => page.evaluate(() => window.spy.devices.length + window.spy.contexts.length);

test('all figures share one device, and each shows its own picture', async ({ openPage, backend }) => {
  const page = await openPage();
  const labs = [];
  for (let i = 0; i < 18; i++)
    labs.push(await mountIn(page, { backend, size: [32 + i, 24], lesson: 'compute', state: { size: 200 * (i + 1) } }));
  expect(await deviceCount(page)).toBe(1);
  const first = Picture.fromPng(await page.locator('canvas').first().screenshot());
  expect(first.differenceFrom(await labs[0].capture()).largest).toBeLessThanOrEqual(1);
  expect((await labs[17].screenshot()).differenceFrom(await labs[17].capture()).largest).toBeLessThanOrEqual(1);
});

test('figures come back from a lost device with their settings and models', async ({ openPage, backend, site }) => {
  const page = await openPage();
  const loaded = await mountIn(page, { backend, size: [48, 48], src: site.put('textured.glb', textured().glb()) });
  const plain = await mountIn(page, { backend, size: [48, 48] });
  const before = [await plain.capture({ time: 3, shadows: false }), await loaded.capture({ 'camera.eye': [2, 1, 4] })];
  const settings = await loaded.get();

  // Once left alone, and once with a capture under way.
  await page.evaluate(() => window.spy.loseDevice());
  await expect.poll(() => deviceCount(page)).toBe(2);
  await expect
    .poll(
      async () => Picture.fromPng(await page.locator('canvas').first().screenshot()).differenceFrom(before[1]).largest,
    )
    .toBeLessThanOrEqual(1);
  await plain.run(async (lab) => {
    const pending = [lab.capture(), lab.stats()];
    await new Promise((resolve) => setTimeout(resolve));
    window.spy.loseDevice();
    lab.draw();
    await Promise.all(pending);
  });

  expectSame(await plain.capture(), before[0]);
  expectSame(await loaded.capture(), before[1]);
  expect(await loaded.get()).toEqual(settings);
  expectDifferent(await plain.capture({ shadows: true }), before[0]);
  expect(await deviceCount(page)).toBe(3);
});

for (const isAuto of [false, true]) {
  test(`a device that keeps being lost ends in a message${isAuto ? ', and not in the other back end' : ''}`, async ({
    openPage,
    backend,
  }) => {
    test.skip(isAuto && backend !== 'webgpu', '`auto` chooses WebGPU');
    const page = await openPage();
    const lab = await mountIn(page, { backend: isAuto ? 'auto' : backend, lesson: 'interpolation', size: [400, 100] });
    // The losses must fall within one window of time, however slow this machine is.
    await page.evaluate(() => (performance.now = () => 0));
    for (let count = 1; count <= 6; count++) {
      await expect.poll(() => deviceCount(page)).toBe(count);
      await lab.finish();
      await page.evaluate(() => window.spy.loseDevice());
    }
    await expect(lab.find('.error')).toContainText('keeps being lost');
  });
}

test('a figure that is moved keeps running, and one that is put back returns as it was', async ({ mount }) => {
  const lab = await mount({ model: textured() });
  const before = await lab.capture({ exposure: 2 });
  await lab.run((element) => document.body.appendChild(document.createElement('div')).append(element));
  expectSame(await lab.capture(), before);
  await lab.run(async (element) => {
    element.remove();
    await new Promise((resolve) => setTimeout(resolve, 50));
    document.body.append(element);
  });
  expectSame(await lab.capture(), before);
});

test('a figure follows its size, and survives having none', async ({ mount }) => {
  const lab = await mount();
  await lab.run((element) => Object.assign(element.style, { width: '70px', height: '41px' }));
  expect(await lab.capture()).toMatchObject({ width: 70, height: 41 });
  await lab.run((element) => (element.hidden = true));
  expect(await lab.capture()).toMatchObject({ width: 70, height: 41 });
});

test('a canvas past the largest texture is drawn smaller, in the same shape', async ({ mount }) => {
  const picture = await (await mount({ size: [40_000, 10], state: { shadows: false, ground: false } })).capture();
  expect([4096, 8192, 16_384]).toContain(picture.width);
  expect(picture.height).toBe(Math.round(picture.width / 4000));
});

test('a model that the GPU has no memory for is refused, and the last scene stays', async ({
  openPage,
  backend,
  site,
}) => {
  const page = await openPage();
  const lab = await mountIn(page, { backend, src: site.put('plain.glb', single(SQUARE).glb()) });
  const [before, held] = [await lab.capture(), await page.evaluate(() => window.spy.live.size)];
  // Software rendering would take the machine's own memory first, so the browser's answer is stood in for.
  await page.evaluate(() => {
    const pop = GPUDevice.prototype.popErrorScope;
    GPUDevice.prototype.popErrorScope = function () {
      return pop.call(this).then(() => new GPUOutOfMemoryError('Not enough'));
    };
    WebGL2RenderingContext.prototype.getError = () => WebGL2RenderingContext.OUT_OF_MEMORY;
  });
  await expect(lab.load(textured())).rejects.toThrow('run out of memory');
  expectSame(await lab.capture(), before);
  await expect.poll(() => lab.finish().then(() => page.evaluate(() => window.spy.live.size))).toBeLessThanOrEqual(held);
});

test('after 100 changes of lesson and model, GPU and wasm memory are flat', async ({ openPage, backend, site }) => {
  const page = await openPage();
  const lab = await mountIn(page, { backend, lesson: 'culling', size: [16, 16], state: {} });
  const urls = [site.put('textured.glb', textured().glb()), site.put('plain.glb', single(SQUARE).glb())];
  const change = (times) =>
    lab.run(
      async (element, [models, count]) => {
        for (let i = 0; i < count / 2; i++) {
          element.lesson = ['mipmaps', 'topology', 'multisample', 'overrides', 'culling'][i % 5];
          await element.ready;
          await element.load(models[i % 2]);
        }
        await element.finish();
        await element.finish();
        const { liveBytes } = await import(
          performance.getEntriesByType('resource').find(({ name }) => /\/webg\w+-\w+\.js$/.test(name)).name
        );
        return {
          objects: window.spy.live.size,
          heap: liveBytes(),
          wasm: window.spy.memories.map((memory) => memory.buffer.byteLength),
        };
      },
      [urls, times],
    );
  const warm = await change(40);
  expect(warm.heap).toBeGreaterThan(0);
  const rounds = [warm];
  // Each ends on the same lesson and model.
  for (const count of [40, 20, 40]) rounds.push(await change(count));
  const later = rounds.at(-1);
  expect([later.objects, later.wasm]).toEqual([warm.objects, warm.wasm]);
  // A table that grows once, or work still in flight, adds to one round. A leak adds to each, a byte or more a change.
  const growth = rounds.slice(1).map(({ heap }, index) => heap - rounds[index].heap);
  expect(Math.min(...growth), `${growth}`).toBeLessThan(20);
});

test("an image past the device's limit is scaled down, with a notice", async ({ mount }) => {
  const image = Picture.of(16_384, 2, () => [200, 60, 20, 255]).png();
  const lab = await mount({ state: { ...HEAD_ON, view: 'baseColor' } });
  const { notices } = await lab.load(
    single(SQUARE, (it) => matte([1, 1, 1], { pbr: { baseColorTexture: it.texture(image) } })),
  );
  const limit = await lab.run(async ({ backend }) =>
    backend === 'webgpu'
      ? (await navigator.gpu.requestAdapter()).limits.maxTextureDimension2D
      : window.spy.contexts[0].getParameter(WebGL2RenderingContext.MAX_TEXTURE_SIZE),
  );
  expect(notices).toEqual(limit < 16_384 ? [expect.stringContaining(`scaled down to ${limit} × 1`)] : []);
  expectColor((await lab.capture()).at(64, 64), [200, 60, 20]);
});
