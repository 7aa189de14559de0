import { expect, test } from '../support/fixtures.js';
import { CUBE, HEAD_ON, ModelWriter, NEAREST, SQUARE, matte, single } from '../support/models.js';
import { Picture, expectColor } from '../support/picture.js';

const BASE = { ...HEAD_ON, view: 'baseColor' };
const [RED, GREEN, BLUE, WHITE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
  [0, 0, 0],
];
const quarters = Picture.of(2, 2, (x, y) => [RED, GREEN, BLUE, WHITE][2 * y + x]).png();
const corners = (picture) =>
  [
    [48, 48],
    [80, 48],
    [48, 80],
    [80, 80],
  ].map((at) => picture.at(...at));

test('an unlit material shows its colour exactly, and emissive strength multiplies the light', async ({ mount }) => {
  const lab = await mount({
    state: HEAD_ON,
    model: single(SQUARE, matte([0.2159, 0, 1], { extensions: { KHR_materials_unlit: {} } })),
  });
  expectColor((await lab.capture({ exposure: 3 })).at(64, 64), [128, 0, 255]);
  const extensions = { KHR_materials_emissive_strength: { emissiveStrength: 10 } };
  await lab.load(
    single(SQUARE, matte([0, 0, 0], { pbr: { metallicFactor: 1 }, emissiveFactor: [0.02159, 0, 0], extensions })),
  );
  expectColor((await lab.capture({ exposure: 1, 'light.from': [0, 0, -1] })).at(64, 64), [128, 0, 0], 2);
});

test('a texture transform offsets and turns a map', async ({ mount }) => {
  const lab = await mount({ state: BASE });
  for (const [KHR_texture_transform, expected] of [
    [{ offset: [0.5, 0] }, [GREEN, RED, WHITE, BLUE]],
    // (u, v) becomes (v, -u).
    [{ rotation: Math.PI / 2 }, [BLUE, RED, WHITE, GREEN]],
    [{ scale: [0.5, 1] }, [RED, RED, BLUE, BLUE]],
  ]) {
    await lab.load(
      single(SQUARE, (it) =>
        matte([1, 1, 1], {
          pbr: { baseColorTexture: { ...it.texture(quarters, NEAREST), extensions: { KHR_texture_transform } } },
        }),
      ),
    );
    expect(corners(await lab.capture())).toEqual(expected);
  }
});

test('a WebP image is used in place of its fallback', async ({ mount }) => {
  const lab = await mount({ state: BASE });
  const webp = await lab.run(async () => {
    const canvas = new OffscreenCanvas(4, 4);
    Object.assign(canvas.getContext('2d'), { fillStyle: 'lime' }).fillRect(0, 0, 4, 4);
    return [...new Uint8Array(await (await canvas.convertToBlob({ type: 'image/webp', quality: 1 })).arrayBuffer())];
  });
  const model = single(SQUARE, (it) => matte([1, 1, 1], { pbr: { baseColorTexture: it.texture(quarters) } }));
  const source = model.add('images', { bufferView: model.view(new Uint8Array(webp)), mimeType: 'image/webp' });
  model.json.textures[0].extensions = { EXT_texture_webp: { source } };
  model.json.extensionsUsed = ['EXT_texture_webp', 'KHR_materials_anisotropy'];
  expect(await lab.load(model)).toEqual({ notices: [expect.stringContaining('KHR_materials_anisotropy')] });
  expect(corners(await lab.capture())).toEqual(Array(4).fill(GREEN));
});

test('quantised positions and GPU instances are placed by their node', async ({ mount }) => {
  const model = new ModelWriter();
  const POSITION = model.accessor(new Int16Array(SQUARE.positions.map((x) => x * 32767)), 3, { normalized: true });
  const attributes = { TRANSLATION: model.accessor(new Float32Array([-2, 2, 0, 2, -2, 0]), 3) };
  const node = { scale: [0.25, 0.25, 0.25], extensions: { EXT_mesh_gpu_instancing: { attributes } } };
  model.object(
    { attributes: { POSITION }, indices: model.accessor(new Uint8Array(SQUARE.indices), 1) },
    matte([1, 0, 0]),
    node,
  );
  expect(corners(await (await mount({ state: BASE, model })).capture())).toEqual([RED, BLACK, BLACK, RED]);
});

test('points and a line loop are drawn a pixel wide, with the prepass too', async ({ mount }) => {
  const lab = await mount({ state: HEAD_ON });
  // The corners fall on the centres of pixels that are 63 apart.
  const positions = SQUARE.positions.map((x) => (x * 63) / 64);
  for (const [mode, count, slack] of [
    [0, 4, 0],
    [2, 4 * 63, 4],
  ]) {
    const model = new ModelWriter();
    await lab.load(model.object({ ...model.shape({ positions }), mode }, matte([0, 1, 0])));
    const picture = await lab.capture();
    const lit = [...picture.pixels()].filter((at) => `${picture.at(...at)}` === `${GREEN}`);
    expect(Math.abs(lit.length - count)).toBeLessThanOrEqual(slack);
  }
});

test('a model is framed, lit and shadowed alike at a millimetre, at ten kilometres, and far from the origin', async ({
  mount,
}) => {
  const lab = await mount();
  const pictures = [];
  for (const [size, away] of [
    [1, 0],
    [5e-4, 0],
    [5e3, 0],
    [1, 6.4e6],
  ]) {
    const model = single(CUBE, undefined, { scale: [size, size / 10, size], translation: [away, 0, -away] });
    await lab.load(model.node({ mesh: 0, scale: Array(3).fill(size / 4), translation: [away, size / 2, -away] }));
    pictures.push(await lab.capture());
  }
  for (const picture of pictures) expect(picture.differenceFrom(pictures[0]).mean).toBeLessThan(0.05);
  expect((await lab.capture({ shadows: false })).differenceFrom(pictures[0]).mean).toBeGreaterThan(0.3);
});

test('a large image arrives whole, with the colour under its transparent texels', async ({ mount }) => {
  const [width, height] = [4096, 1200];
  const data = Buffer.alloc(width * height * 4);
  for (let y = 0; y < height; y++)
    data.fill(Buffer.from([Math.floor(y / 6), 200, 0, 0]), y * width * 4, (y + 1) * width * 4);
  const model = single(SQUARE, (it) =>
    matte([1, 1, 1], { pbr: { baseColorTexture: it.texture(new Picture(width, data).png(), NEAREST) } }),
  );
  const picture = await (await mount({ state: { ...BASE, mipmaps: false }, model })).capture();
  for (let row = 0; row < 64; row++)
    expectColor(picture.at(64, 32 + row), [(((row + 0.5) / 64) * height) / 6, 200, 0], 1.5);
});

test('lines stay lines, and unlit stays unlit, in the lessons that edit their pipelines', async ({ mount }) => {
  const model = new ModelWriter();
  model.object({ ...model.shape({ positions: SQUARE.positions }), mode: 1 }, matte([1, 0, 0]));
  for (const lesson of ['culling', 'multisample']) {
    const lab = await mount({ lesson, model });
    const forward = (await lab.inspect()).find(({ name }) => name === 'forward');
    expect(forward.pipelines[0].javascript).toMatch(/topology: 'line-list'/);
    expect(forward.pipelines[0].javascript).toMatch(/unlit: (1|true)/);
  }
});
