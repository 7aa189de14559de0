// Blended surfaces and glass. What lies behind them is unlit, so that its colour is known.
import { CAPTURES_ONLY, expect, test } from '../support/fixtures.js';
import { CUBE, HEAD_ON, ModelWriter, NEAREST, SQUARE, matte, solid } from '../support/models.js';
import { Picture, expectColor, toSrgb } from '../support/picture.js';

/** The sun is behind the model. */
const BACKLIT = { ...HEAD_ON, shadows: false, prepass: false, mipmaps: false, 'light.from': [0, 0, -1] };
const SIZE = 65;
const MIDDLE = 32;
const options = { ...CAPTURES_ONLY, size: [SIZE, SIZE], state: BACKLIT };

const unlit = (color, rest) => matte(color, { extensions: { KHR_materials_unlit: {} }, ...rest });
const veil = (color, rest) => unlit(color, { alphaMode: 'BLEND', ...rest });
const at = (z, scale = 1) => ({ translation: [0, 0, z], scale: [scale, scale, scale] });
const over = ([red, green, blue, alpha], under) =>
  [red, green, blue].map((it, i) => it * alpha + under[i] * (1 - alpha));
const expectLight = (actual, light, tolerance = 1.5) => expectColor(actual, light.map(toSrgb), tolerance);
const passes = async (lab) => (await lab.inspect()).map((pass) => pass.name);

/** Full occlusion takes the sky away, so it reflects nothing. */
const glass = (model, color, extensions, roughnessFactor = 0) =>
  matte(color, {
    pbr: { roughnessFactor },
    occlusionTexture: model.texture(solid(0, 0, 0)),
    extensions: { KHR_materials_transmission: { transmissionFactor: 1 }, ...extensions },
  });

test('the fragments of a blended mesh that have full alpha hide those behind them, and the rest blend', async ({
  mount,
}) => {
  // One mesh has a red square and then, behind it, a green one. The red one is solid only on the left.
  const texels = Picture.of(2, 2, (x, y) => (y ? [0, 255, 0] : [255, 0, 0, x ? 102 : 255]));
  const squares = {
    positions: [0, -0.1].flatMap((z) => SQUARE.positions.map((it, i) => (i % 3 === 2 ? z : it))),
    uvs: [0.25, 0.75].flatMap((v) => SQUARE.uvs.map((it, i) => (i % 2 ? v : it))),
    indices: [0, 4].flatMap((first) => SQUARE.indices.map((index) => first + index)),
  };
  const model = new ModelWriter();
  const pbr = { baseColorTexture: model.texture(texels.png(), NEAREST) };
  const lab = await mount({ ...options, model: model.object(model.shape(squares), veil([1, 1, 1], { pbr })) });
  for (const changes of [{}, { prepass: true, 'multisample.count': 4 }, { view: 'baseColor' }]) {
    const picture = await lab.capture(changes);
    expectLight(picture.at(24, MIDDLE), [1, 0, 0]);
    expectLight(picture.at(40, MIDDLE), [0.4, 0.6, 0]);
  }
});

test('double-sided objects blend from back to front, each with its back faces first', async ({ mount }) => {
  // A cube's near face is red, and its far one blue. The near one comes first in the mesh.
  const colors = [...Array(8).keys()].flatMap((corner) => (corner & 4 ? [1, 0, 0, 1] : [0, 0, 1, 1]));
  const model = new ModelWriter();
  const [cube, material] = [model.shape({ ...CUBE, colors }), veil([1, 1, 1, 0.5], { doubleSided: true })];
  const lab = await mount({
    ...options,
    model: model.object(cube, material, at(0.5, 0.4)).object(cube, material, at(-0.5, 0.4)),
  });
  const [red, blue, black] = [
    [1, 0, 0, 0.5],
    [0, 0, 1, 0.5],
    [0, 0, 0],
  ];
  const middle = async (changes) => (await lab.capture(changes)).at(MIDDLE, MIDDLE);
  expectLight(
    await middle(),
    [red, blue, red, blue].reduceRight((under, it) => over(it, under), black),
  );
  expectLight(
    await middle({ 'camera.eye': [0, 0, -2] }),
    [blue, red, blue, red].reduceRight((under, it) => over(it, under), black),
  );
  // A cull mode of the reader's own leaves one draw, so no face is blended twice.
  expectLight(await middle({ 'primitive.cullMode': 'back' }), over(blue, over(blue, black)));
});

test('glass passes on what Fresnel, its colour and its volume leave, from where the refracted ray comes out', async ({
  mount,
}) => {
  const [ior, thickness, distance, scale] = [2, 0.8, 0.4, 1.5];
  const [color, attenuationColor] = [
    [1, 0.9, 0.5],
    [1, 0.6, 0.9],
  ];
  const model = new ModelWriter();
  // The wall goes from black at x = -3 to white at x = 3.
  const colors = [0, 1, 1, 0].flatMap((grey) => [grey, grey, grey, 1]);
  model.object(model.shape({ ...SQUARE, colors }), unlit([1, 1, 1]), at(-1, 3));
  const map = model.texture(solid(204, 153, 0));
  const material = glass(model, color, {
    KHR_materials_transmission: { transmissionFactor: 0.9, transmissionTexture: map },
    KHR_materials_ior: { ior },
    KHR_materials_volume: {
      thicknessFactor: thickness,
      thicknessTexture: map,
      attenuationColor,
      attenuationDistance: distance,
    },
  });
  const lab = await mount({ ...options, model: model.object(model.shape(SQUARE), material, at(0, scale)) });

  const expected = (column) => {
    const x = ((column - MIDDLE) * 4) / SIZE;
    const incidence = Math.atan(x / 2);
    const refraction = Math.asin(Math.sin(incidence) / ior);
    const path = thickness * 0.6 * scale;
    const onWall = ((x + path * Math.sin(refraction)) * 3) / (2 + path * Math.cos(refraction));
    const f0 = ((ior - 1) / (ior + 1)) ** 2;
    const passed = 0.9 * 0.8 * (1 - f0 - (1 - f0) * (1 - Math.cos(incidence)) ** 5);
    return color.map((it, i) => ((onWall + 3) / 6) * passed * it * attenuationColor[i] ** (path / distance));
  };
  for (const changes of [{}, { prepass: true, 'multisample.count': 4 }]) {
    const picture = await lab.capture(changes);
    for (const column of [11, MIDDLE, 52]) expectLight(picture.at(column, MIDDLE), expected(column));
  }
  expect(await passes(lab)).toEqual(['prepass', 'forward', 'glassBlur', 'glass']);
  expectLight((await lab.capture({ view: 'baseColor' })).at(MIDDLE, MIDDLE), color);
});

test('rough glass blurs what is behind it, at any size of picture', async ({ mount }) => {
  const model = new ModelWriter();
  const square = model.shape(SQUARE);
  // White to the right of the middle, and the black background to the left.
  model.object(square, unlit([1, 1, 1]), { translation: [2, 0, -0.1], scale: [2, 2, 1] });
  for (const [y, roughness] of [
    [1, 0],
    [-1, 0.7],
  ])
    model.object(square, glass(model, [1, 1, 1], {}, roughness), { translation: [0, y, 0], scale: [2, 1, 1] });
  const lab = await mount({ ...options, size: [64, 64], model });
  const picture = await lab.capture();
  const row = (y) => [14, 29, 31, 32, 34, 50].map((x) => picture.at(x, y)[0]);
  expectColor(row(24), [0, 0, 0, 0.96, 0.96, 0.96].map(toSrgb));
  const blurred = row(40);
  expect(blurred).toEqual([...new Set(blurred)].toSorted((a, b) => a - b));
  expectColor([blurred[0], (blurred[2] + blurred[3]) / 2, blurred[5]], [0, 0.48, 0.96].map(toSrgb), 4);

  const tiny = await lab.run(async (it) => [...(await it.capture({ width: 1, height: 1 })).data]);
  expect(tiny).toHaveLength(4);
  // The strip's picture of the levels has the wall in it, and so does the forward pass's.
  for (const pass of ['forward', 'glassBlur'])
    expect(
      await lab.run(
        async (it, name) => (await it.attachment(name, 'color')).data.some((byte, i) => i % 4 === 0 && byte === 255),
        pass,
      ),
    ).toBe(true);
});

test('a blended surface shows through glass, or lies over it, and a history follows both passes', async ({ mount }) => {
  const [wall, behind, front, tint] = [
    [0, 0, 1],
    [1, 0, 0, 0.5],
    [0, 1, 0, 0.25],
    [0.5, 0.2, 1],
  ];
  const model = new ModelWriter();
  const square = model.shape(SQUARE);
  model
    .object(square, unlit(wall), at(-0.4, 2))
    .object(square, veil(behind), at(-0.2, 2))
    .object(square, veil(front), at(0.2, 2));
  const lab = await mount({ ...options, model: model.object(square, glass(model, tint), at(0, 0.5)) });
  const through = over(behind, wall).map((it, i) => it * tint[i] * 0.96);
  for (const changes of [{}, { prepass: true, 'multisample.count': 4 }]) {
    const picture = await lab.capture(changes);
    expectLight(picture.at(35, MIDDLE), over(front, through));
    expectLight(picture.at(50, MIDDLE), over(front, over(behind, wall)));
  }

  const shown = (await lab.history(35, MIDDLE)).filter((entry) => entry.samplesPassed);
  expect(shown.map((entry) => entry.pass)).toEqual(['forward', 'forward', 'glass', 'glass']);
  [wall, over(behind, wall), through, over(front, through)].forEach((light, i) => expectLight(shown[i].after, light));
});
