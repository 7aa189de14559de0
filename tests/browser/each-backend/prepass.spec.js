import { expect, test } from '../support/fixtures.js';
import { HEAD_ON, ModelWriter, SQUARE, matte } from '../support/models.js';
import { expectColor, expectSame } from '../support/picture.js';

test('the prepass changes no pixel of the built-in scene', async ({ mount }) => {
  const lab = await mount({ size: [256, 144] });
  for (const state of [{}, { 'multisample.count': 1, time: 7 }, { 'primitive.cullMode': 'front' }]) {
    expectSame(await lab.capture({ ...state, prepass: true }), await lab.capture({ prepass: false }));
  }
});

/** Three squares from back to front, each sized to cover the same 64 × 64 pixels. */
function layers(depths) {
  const model = new ModelWriter();
  const square = model.shape(SQUARE);
  depths.forEach((z, i) => {
    const color = [0, 0, 0].with(i, 1);
    model.object(square, matte(color), { translation: [0, 0, z], scale: [1 - z / 2, 1 - z / 2, 1] });
  });
  return model;
}

test('with the prepass, an opaque scene shades each covered pixel once', async ({ mount }) => {
  const lab = await mount({ state: { ...HEAD_ON, view: 'overdraw' }, model: layers([-2, -1, 0]) });
  expect(await lab.stats()).toMatchObject({ coveredPixels: 4096, shadedFragments: 4096 });
  expectColor((await lab.capture()).at(64, 64), [0x44, 0x01, 0x54]);

  expectColor((await lab.capture({ prepass: false })).at(64, 64), [0x36, 0x5c, 0x8d]);
  expect(await lab.stats()).toMatchObject({ coveredPixels: 4096, shadedFragments: 3 * 4096, overdraw: 3 });
});

test('of coincident surfaces the last shows, with or without the prepass', async ({ mount }) => {
  const lab = await mount({ state: { ...HEAD_ON, view: 'baseColor' }, model: layers([0, 0, 0]) });
  for (const prepass of [true, false]) expectColor((await lab.capture({ prepass })).at(64, 64), [0, 0, 255]);
});
