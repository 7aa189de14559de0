import { CAPTURES_ONLY, expect, mountIn, test } from '../support/fixtures.js';
import { HEAD_ON, SQUARE, basisTexture, ktx2, matte, single, solid } from '../support/models.js';
import { expectColor, expectSame } from '../support/picture.js';

const QUARTERS = [
  [200, 60, 20],
  [40, 160, 60],
  [30, 70, 190],
  [128, 128, 128],
];
/** ETC1S keeps five bits of each channel of a block's colour. */
const TOLERANCE = 8;
const FLAT = {
  ...CAPTURES_ONLY,
  size: [64, 64],
  state: { ...HEAD_ON, view: 'baseColor', shadows: false, prepass: false },
};

const painted = (file, fallback, more) =>
  single(SQUARE, (it) => matte([1, 1, 1], { pbr: { baseColorTexture: basisTexture(it, file, fallback) }, ...more }));
const mapsOf = async (lab) => (await lab.inspect()).find(({ name }) => name === 'forward').maps;

/** The square spans 16 to 48, and these are the middles of its quarters. */
function expectQuarters(picture) {
  QUARTERS.forEach((color, i) => expectColor(picture.at(24 + 16 * (i & 1), 24 + 8 * (i & 2)), color, TOLERANCE));
}

/** Runs in the page. The next device lacks the features whose names match `window.hidden`, and has a limit of `window.maxSide`. */
function weakenDevices() {
  const features = Object.getOwnPropertyDescriptor(GPUAdapter.prototype, 'features').get;
  Object.defineProperty(GPUAdapter.prototype, 'features', {
    get() {
      return new Set([...features.call(this)].filter((name) => !window.hidden?.test(name)));
    },
  });
  const { getSupportedExtensions } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getSupportedExtensions = function () {
    return getSupportedExtensions.call(this)?.filter((name) => !window.hidden?.test(name));
  };
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (request) {
    if (request.job === 'decode' && window.maxSide) request.input.maxSide = window.maxSide;
    postMessage.call(this, request);
  };
}

test('ETC1S and UASTC take the format that each new device has, with one download of the transcoder', async ({
  openPage,
  backend,
}) => {
  const fetched = [];
  const page = await openPage({
    before: (it) => {
      it.context().on('request', (request) => /transcoder/.test(request.url()) && fetched.push(request.url()));
      return it.addInitScript(weakenDevices);
    },
  });
  const plain = single(SQUARE, (it) => matte([1, 1, 1], { pbr: { baseColorTexture: it.texture(solid(1, 2, 3)) } }));
  const lab = await mountIn(page, { ...FLAT, backend, model: plain });
  expect(fetched).toEqual([]);

  const both = painted(ktx2('uastc'));
  const pbr = { baseColorTexture: basisTexture(both, ktx2('etc1s')) };
  await lab.load(both.object(both.shape(SQUARE), matte([1, 1, 1], { pbr }), { translation: [4, 0, 0] }));
  // 40 × 24 and 32 × 32 with five mips each, in blocks of 16 bytes and in texels of 4.
  const compressed = 16 * (60 + 15 + 6 + 2 + 1 + 1 + (64 + 16 + 4 + 1 + 1 + 1));
  const raw = 4 * (960 + 240 + 60 + 15 + 2 + 1 + (1024 + 256 + 64 + 16 + 4 + 1));
  const otherBytes = new Set();
  for (const [hidden, format, bytes] of [
    [undefined, 'bc7-rgba-unorm-srgb', compressed],
    [/-bc|bptc/, 'astc-4x4-unorm-srgb', compressed],
    [/-bc|bptc|astc/, 'etc2-rgba8unorm-srgb', compressed],
    [/compress/, 'rgba8unorm-srgb', raw],
  ]) {
    if (hidden) await page.evaluate((it) => ((window.hidden = it), window.spy.loseDevice()), hidden);
    await expect.poll(() => mapsOf(lab)).toEqual([{ format, count: 2, bytes }]);
    for (const x of [0, 4]) expectQuarters(await lab.capture({ 'camera.eye': [x, 0, 2], 'camera.target': [x, 0, 0] }));
    otherBytes.add((await lab.stats()).gpuBytes - bytes);
  }
  expect(otherBytes.size).toBe(1);
  expect(fetched).toHaveLength(1);

  // An image past the device's limit loses its largest levels, or is scaled if it has no others.
  await page.evaluate(() => (window.maxSide = 12));
  for (const [name, size] of [
    ['uastc', '10 × 6'],
    ['no-mips', '12 × 12'],
  ]) {
    await lab.load(painted(ktx2(name)));
    await expect(lab.find('.notice')).toContainText(`scaled down to ${size}`);
  }
});

test('KTX2 has its alpha, its own mips, and linear values in a data map', async ({ mount }) => {
  const lab = await mount({ ...FLAT, model: painted(ktx2('etc1s'), undefined, { alphaMode: 'MASK' }) });
  const picture = await lab.capture();
  expectColor(picture.at(24, 24), QUARTERS[0], TOLERANCE);
  expect(picture.at(40, 40)).toEqual([0, 0, 0]);
  expect((await lab.inspect()).map(({ name }) => name)).not.toContain('mipmap');

  await lab.load(single(SQUARE, (it) => matte([1, 1, 1], { normalTexture: basisTexture(it, ktx2('uastc')) })));
  expect(await mapsOf(lab)).toMatchObject([{ format: 'bc7-rgba-unorm' }]);
  const normal = QUARTERS[2].map((byte) => byte / 127.5 - 1);
  const shown = normal.map((part) => (part / Math.hypot(...normal) + 1) * 127.5);
  expectColor((await lab.capture({ view: 'normals' })).at(24, 40), shown, 3);

  const levels = { ...FLAT, lesson: 'mipmaps', state: { show: 'level', level: 1 } };
  const lesson = await mount({ ...levels, state: {}, model: painted(ktx2('uastc')) });
  expectQuarters(await lesson.capture(levels.state));
});

test('KTX2 with no mips, or with sides that are not whole blocks, is drawn uncompressed', async ({ mount }) => {
  const lab = await mount(FLAT);
  for (const [name, hasPass] of [
    ['odd', false],
    ['no-mips', true],
  ]) {
    await lab.load(painted(ktx2(name)));
    expectQuarters(await lab.capture());
    expect(await mapsOf(lab)).toMatchObject([{ format: 'rgba8unorm-srgb' }]);
    expect((await lab.inspect()).some((pass) => pass.name === 'mipmap')).toBe(hasPass);
  }
});

test('a KTX2 image that is cut short gives way to its fallback, and a damaged one is named', async ({ mount }) => {
  const lab = await mount({ ...FLAT, model: painted(ktx2('uastc'), solid(9, 99, 199)) });
  const whole = await lab.capture();
  expectQuarters(whole);
  await lab.load(painted(ktx2('uastc').subarray(0, -9), solid(9, 99, 199)));
  expectColor((await lab.capture()).at(24, 24), [9, 99, 199]);
  await expect(lab.find('.notice')).toHaveCount(0);

  await lab.load(painted(ktx2('uastc').fill(0xff, 400)));
  await expect(lab.find('.notice')).toContainText('"images[0]" is not a readable');
  expectColor((await lab.capture()).at(24, 24), [255, 255, 255]);
  await lab.load(painted(ktx2('uastc')));
  expectSame(await lab.capture(), whole);
});

test('images that several workers share out each come back to their own material', async ({ mount }) => {
  const model = painted(ktx2('large'));
  for (const [x, color] of QUARTERS.entries()) {
    const pbr = { baseColorTexture: model.texture(solid(...color)) };
    model.object(model.shape(SQUARE), matte([1, 1, 1], { pbr }), {
      translation: [x - 1.5, 1.5, 0],
      scale: [0.4, 0.4, 1],
    });
  }
  const picture = await (await mount({ ...FLAT, model })).capture();
  expectQuarters(picture);
  QUARTERS.forEach((color, x) => expectColor(picture.at(8 + 16 * x, 8), color));
});
