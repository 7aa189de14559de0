import { CAPTURES_ONLY, expect, test } from '../support/fixtures.js';
import { CUBE, HEAD_ON, ModelWriter, NEAREST, SQUARE, matte, single, solid } from '../support/models.js';
import { Picture, expectColor, toLinear, toSrgb } from '../support/picture.js';

const UNLIT = { ...HEAD_ON, view: 'baseColor' };
const middle = async (lab, changes) => (await lab.capture(changes)).at(64, 64);
const encoded = (normal) => normal.map((part) => (part / Math.hypot(...normal) + 1) * 127.5);

test('base colour is the factor times the map times the vertex colour, the right way up', async ({ mount }) => {
  const corners = Picture.of(2, 2, (x, y) => [255, 128 + 100 * x, 64 + 150 * y]);
  const shape = { ...SQUARE, colors: Array(4).fill([1, 0.5, 1, 1]).flat() };
  const model = single(shape, (it) =>
    matte([0.25, 1, 1], { pbr: { baseColorTexture: it.texture(corners.png(), NEAREST) } }),
  );
  const picture = await (await mount({ state: { ...UNLIT, background: '#123456', exposure: 3 }, model })).capture();
  for (const [x, y] of corners.pixels()) {
    const expected = corners.at(x, y).map((byte, channel) => toSrgb(toLinear(byte) * [0.25, 0.5, 1][channel]));
    expectColor(picture.at(48 + 32 * x, 48 + 32 * y), expected);
  }
  expectColor(picture.at(2, 2), [0x12, 0x34, 0x56], 0);
});

test('sunlight follows the BRDF of the glTF specification', async ({ mount }) => {
  const SUN = [3.6, 3.2, 2.6];
  const exposure = 0.25;
  const lab = await mount({ size: [129, 129], state: { ...HEAD_ON, shadows: false, exposure } });
  for (const [metallic, roughness] of [
    [0, 0.4],
    [1, 0.6],
  ]) {
    const color = [0.8, 0.4, 0.2];
    const pbr = (it) => ({
      metallicFactor: 1,
      metallicRoughnessTexture: it.texture(solid(0, roughness * 255, metallic * 255)),
    });
    // Full occlusion takes the sky away, and leaves the sun.
    await lab.load(
      single(SQUARE, (it) => matte(color, { pbr: pbr(it), occlusionTexture: it.texture(solid(0, 0, 0)) })),
    );

    // The camera is on the normal, and the sun is 0.5 radians off it.
    const [nl, nh, a2] = [Math.cos(0.5), Math.cos(0.25), roughness ** 4];
    const distribution = a2 / (Math.PI * (nh * nh * (a2 - 1) + 1) ** 2);
    const visibility = 0.5 / (nl + Math.sqrt(a2 + (1 - a2) * nl * nl));
    const expected = color.map((base, i) => {
      const f0 = metallic ? base : 0.04;
      const fresnel = f0 + (1 - f0) * (1 - nh) ** 5;
      const brdf = ((1 - fresnel) * (1 - metallic) * base) / Math.PI + fresnel * distribution * visibility;
      return toSrgb(brdf * nl * SUN[i] * exposure);
    });
    expectColor(await middle(lab, { 'light.from': [Math.sin(0.5), 0, nl] }), expected);
  }
});

test('matte white is bright from any side that the camera takes, and a metal has light to mirror', async ({
  mount,
}) => {
  const lab = await mount({ ...CAPTURES_ONLY, size: [9, 9], state: { ...HEAD_ON, shadows: false } });
  const sun = (await lab.get())['light.from'];
  for (const pbr of [{}, { metallicFactor: 1, roughnessFactor: 0.3 }]) {
    await lab.load(single(CUBE, matte([1, 1, 1], { pbr })));
    // Three of these faces have no sun.
    for (const eye of [
      [3, 0, 0],
      [-3, 0, 0],
      [0, 3, 0],
      [0, -3, 0],
      [0, 0, 3],
      [0, 0, -3],
    ]) {
      const color = (await lab.capture({ 'camera.eye': eye })).at(4, 4);
      expect(Math.min(...color), `${eye}`).toBeGreaterThanOrEqual(pbr.metallicFactor ? 180 : 215);
    }
  }
  expect((await lab.get())['light.from']).toEqual(sun);
});

test('emissive is the factor times the map, scaled by exposure', async ({ mount }) => {
  const glow = (it) => ({
    emissiveFactor: [1, 0.5, 0],
    emissiveTexture: it.texture(solid(188, 188, 188)),
    occlusionTexture: it.texture(solid(0, 0, 0)),
  });
  const lab = await mount({
    state: { ...HEAD_ON, 'light.from': [0, 0, -1] },
    model: single(SQUARE, (it) => matte([0, 0, 0], glow(it))),
  });
  expectColor(await middle(lab), [188, 137, 0]);
  expectColor(await middle(lab, { exposure: 0.5 }), [137, 99, 0]);
});

test('a normal map tilts the normal, with or without tangents, also when mirrored or seen from behind', async ({
  mount,
}) => {
  const bumpy = (it) => matte([1, 1, 1], { doubleSided: true, normalTexture: it.texture(solid(204, 153, 230)) });
  const [x, y, z] = [204, 153, 230].map((byte) => byte / 127.5 - 1);
  const lab = await mount({ state: { ...HEAD_ON, view: 'normals' } });
  for (const tangents of [Array(4).fill([1, 0, 0, 1]).flat(), undefined]) {
    for (const [node, normal] of [
      [{}, [x, y, z]],
      [{ scale: [-1, 1, 1] }, [-x, y, z]],
      [{ rotation: [0, 1, 0, 0] }, [x, -y, z]],
    ]) {
      await lab.load(single({ ...SQUARE, tangents }, bumpy, node));
      expectColor(await middle(lab), encoded(normal), 1.5);
    }
  }
  // A tangent that lies along the normal says nothing, and is derived too.
  await lab.load(single({ ...SQUARE, tangents: Array(4).fill([0, 0, 1, 1]).flat() }, bumpy));
  expectColor(await middle(lab), encoded([x, y, z]), 1.5);
  expectColor(await middle(lab, { normalMap: false }), encoded([0, 0, 1]));
});

test('normals survive a stretched node, and a mesh without them is flat', async ({ mount }) => {
  const leaning = { ...SQUARE, normals: Array(4).fill([Math.SQRT1_2, 0, Math.SQRT1_2]).flat() };
  const lab = await mount({
    state: { ...HEAD_ON, view: 'normals' },
    model: single(leaning, undefined, { scale: [2, 1, 1] }),
  });
  expectColor(await middle(lab), encoded([0.5, 0, 1]));
  await lab.load(single(CUBE, undefined, { scale: [0.7, 0.7, 0.7], rotation: [0, Math.sin(0.15), 0, Math.cos(0.15)] }));
  expectColor(await middle(lab), encoded([Math.sin(0.3), 0, Math.cos(0.3)]));
});

test('culling follows the material, the mirror and the settings', async ({ mount }) => {
  const model = new ModelWriter();
  const square = model.shape(SQUARE);
  const [away, size] = [
    [0, 1, 0, 0],
    [0.4, 0.4, 0.4],
  ];
  model.object(square, matte([1, 1, 1]), { translation: [-1.5, 0, 0], scale: size });
  model.object(square, matte([1, 1, 1]), { translation: [-0.5, 0, 0], scale: [-0.4, 0.4, 0.4] });
  model.object(square, matte([1, 1, 1]), { translation: [0.5, 0, 0], scale: size, rotation: away });
  model.object(square, matte([1, 1, 1], { doubleSided: true }), {
    translation: [1.5, 0, 0],
    scale: size,
    rotation: away,
  });
  const lab = await mount({ state: { ...HEAD_ON, view: 'frontFacing' }, model });
  const sides = async (changes) => {
    const picture = await lab.capture(changes);
    return [16, 48, 80, 112]
      .map((x) => picture.at(x, 64))
      .map(([red, , blue]) => (red ? 'B' : blue ? 'F' : '-'))
      .join('');
  };
  expect(await sides()).toBe('FF-B');
  expect(await sides({ 'primitive.cullMode': 'none' })).toBe('FFBB');
  expect(await sides({ 'primitive.cullMode': 'back' })).toBe('FF--');
  expect(await sides({ 'primitive.cullMode': 'front' })).toBe('--BB');
  expect(await sides({ 'primitive.cullMode': 'material', 'primitive.frontFace': 'cw' })).toBe('--FF');
});

test('a cut-out shows what is behind its holes, and an opaque material ignores alpha', async ({ mount }) => {
  const alphas = Picture.of(2, 1, (x) => [255, 0, 0, x ? 160 : 140]).png();
  const lab = await mount({ state: UNLIT });
  for (const [alphaMode, left] of [
    ['MASK', [0, 255, 0]],
    ['OPAQUE', [255, 0, 0]],
  ]) {
    const model = single(SQUARE, (it) =>
      matte([1, 1, 1], { alphaMode, alphaCutoff: 0.6, pbr: { baseColorTexture: it.texture(alphas, NEAREST) } }),
    );
    await lab.load(model.object(model.shape(SQUARE), matte([0, 1, 0]), { translation: [0, 0, -0.1] }));
    const picture = await lab.capture();
    expect([picture.at(50, 64), picture.at(78, 64)]).toEqual([left, [255, 0, 0]]);
  }
});

test('blended surfaces mix in linear light, from back to front, from either side, in one draw', async ({ mount }) => {
  const model = new ModelWriter();
  const square = model.shape(SQUARE);
  const glass = (color) => matte([...color, 0.5], { alphaMode: 'BLEND', doubleSided: true });
  model
    .object(square, glass([1, 0, 0]), { translation: [0, 0, 0.2] })
    .object(square, glass([0, 0, 1]), { translation: [0, 0, -0.2] });
  const lab = await mount({ state: UNLIT, model });
  expectColor(await middle(lab), [188, 0, 137]);
  expectColor(await middle(lab, { 'camera.eye': [0, 0, -2] }), [137, 0, 188]);
  expect((await lab.stats()).passes.find((pass) => pass.name === 'forward').draws).toBe(1);
});

test('four samples resolve in linear light, and the canvas shows what capture gives', async ({ mount }) => {
  // The square's right edge runs down the middle of column 96.
  const model = single(SQUARE, undefined, { translation: [1 / 64, 0, 0] });
  const lab = await mount({ state: { ...UNLIT, 'multisample.count': 4, background: '#000040' }, model });
  const picture = await lab.capture();
  expectColor(picture.at(96, 64).slice(0, 2), [188, 188]);
  expect((await lab.screenshot()).differenceFrom(picture).largest).toBeLessThanOrEqual(1);
});

for (const [name, scale, offset] of [
  ['a millimetre wide', 5e-4, 0],
  ['ten kilometres wide', 5e3, 0],
  ['far from the origin', 1, 6.4e6],
]) {
  test(`a model ${name} looks as it does at unit size`, async ({ mount }) => {
    const lab = await mount({ model: single(CUBE) });
    const expected = await lab.capture();
    await lab.load(
      single(CUBE, undefined, { scale: Array(3).fill(scale), translation: [offset + 0.1, offset, -offset] }),
    );
    expect((await lab.capture()).differenceFrom(expected).mean).toBeLessThan(0.05);
  });
}
