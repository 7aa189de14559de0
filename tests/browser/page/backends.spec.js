import { expect, mountIn, test } from '../support/fixtures.js';
import { expectSame } from '../support/picture.js';

const withoutWebGpu = (page) => page.addInitScript(() => delete Navigator.prototype.gpu);
const withoutAdapter = (page) => page.addInitScript(() => (GPU.prototype.requestAdapter = async () => null));
const withoutWebGl2 = (page) =>
  page.addInitScript(
    () => (OffscreenCanvas.prototype.getContext = HTMLCanvasElement.prototype.getContext = () => null),
  );

test('changing the back end keeps the settings', async ({ mount }) => {
  const lab = await mount({ backend: 'auto' });
  const before = await lab.capture({ exposure: 2 });
  for (const backend of ['webgl2', 'webgpu']) {
    await lab.run((element, name) => (element.backend = name), backend);
    await lab.ready();
    expect(await lab.run((element) => [element.backend, element.get().exposure])).toEqual([backend, 2]);
  }
  expectSame(await lab.capture(), before);
});

for (const [before, why] of [
  [withoutWebGpu, 'has no WebGPU'],
  [withoutAdapter, 'offers no adapter'],
]) {
  test(`when the browser ${why}, auto uses WebGL2 and says so, and webgpu does not fall back`, async ({ openPage }) => {
    const page = await openPage({ before });
    const auto = await mountIn(page, { lesson: 'interpolation' });
    expect(await auto.run((lab) => lab.backend)).toBe('webgl2');
    await expect(auto.find('.notice')).toContainText(why);

    const named = await mountIn(page, { backend: 'webgpu', wait: false });
    await expect(named.ready()).rejects.toThrow(why);
    await expect(named.find('.error')).toContainText(why);
  });
}

test('WebGPU is asked for one adapter, and a wrapper that the page has put on that call stays', async ({
  openPage,
}) => {
  const countRequests = () => {
    const request = navigator.gpu.requestAdapter.bind(navigator.gpu);
    window.requests = 0;
    navigator.gpu.requestAdapter = (options) => (window.requests++, request(options));
  };
  const page = await openPage({ before: (it) => it.addInitScript(countRequests) });
  await mountIn(page, { lesson: 'interpolation', backend: 'webgpu' });
  expect(await page.evaluate(() => window.requests)).toBe(1);
  expect(await page.evaluate(() => navigator.gpu.requestAdapter().then(() => window.requests))).toBe(2);
});

test('with neither back end, the figure says what to do', async ({ openPage }) => {
  const page = await openPage({ before: (it) => Promise.all([withoutWebGpu(it), withoutWebGl2(it)]) });
  const lab = await mountIn(page, { wait: false });
  await expect(lab.ready()).rejects.toThrow('neither is available');
  await expect(lab.find('.error')).toContainText('hardware acceleration');
  await expect(lab.capture()).rejects.toThrow('neither is available');
});

test('only a cut-out gives a depth-only pipeline a fragment stage, and the forward pass follows the prepass', async ({
  openPage,
}) => {
  const page = await openPage();
  await mountIn(page);
  const built = await page.evaluate(() => window.spy.pipelines);
  const labelled = (label) => built.filter((pipeline) => pipeline.label === label);
  for (const { vertex, fragment } of [...labelled('shadow'), ...labelled('prepass')]) {
    expect(fragment?.targets).toEqual(vertex.entryPoint === 'opaque' ? undefined : []);
  }
  expect(labelled('shadow')[0]).toMatchObject({ vertex: { entryPoint: 'opaque' }, primitive: { cullMode: 'front' } });
  expect(labelled('forward')[0]).toMatchObject({
    depthStencil: { depthCompare: 'equal', depthWriteEnabled: false },
    fragment: { constants: { shadow_samples: 9, normal_map: 0 } },
  });
  expect(labelled('mipmap').map(({ vertex }) => vertex.buffers)).toEqual([[], []]);
});
