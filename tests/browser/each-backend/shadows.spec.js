import { expect, test } from '../support/fixtures.js';
import { CUBE, HEAD_ON, NEAREST, SQUARE, matte, single } from '../support/models.js';
import { Picture, expectSame } from '../support/picture.js';

// A wall at z = 0, and a caster of half-width 0.25 at z = 1, out of the camera's sight at x = 1.5.
// The sun is at 45°, so a point at height z shades the point z to its left.
// At full exposure, the white wall would be in the shoulder of the tone curve, where a shadow changes little.
const STATE = { ...HEAD_ON, exposure: 0.6, 'light.from': [1, 0, 1], 'shadow.size': 512 };
const AT = { translation: [1.5, 0, 1], scale: [0.25, 0.25, 0.25] };
const WHITE = matte([1, 1, 1]);
const holed = (model) => {
  const leftHalfGone = Picture.of(2, 1, (x) => [255, 255, 255, 255 * x]).png();
  return matte([1, 1, 1], { alphaMode: 'MASK', pbr: { baseColorTexture: model.texture(leftHalfGone, NEAREST) } });
};

const CASTERS = {
  'a closed mesh': [CUBE, WHITE, AT, [0, 1]],
  'a mirrored closed mesh': [CUBE, WHITE, { ...AT, scale: [-0.25, 0.25, 0.25] }, [0, 1]],
  'a sheet that faces the sun': [SQUARE, WHITE, AT, [0.25, 0.75]],
  'a sheet that faces away': [SQUARE, WHITE, { ...AT, rotation: [0, 1, 0, 0] }, [0.25, 0.75]],
  'a cut-out': [SQUARE, holed, AT, [0.5, 0.75]],
};

for (const [name, [shape, material, node, [left, right]]] of Object.entries(CASTERS)) {
  test(`the shadow of ${name} falls where geometry says`, async ({ mount }) => {
    const model = single(shape, material, node);
    model.object(model.shape(SQUARE), WHITE, { scale: [2, 2, 1] });
    const lab = await mount({ state: STATE, model });
    const unshadowed = await lab.capture({ shadows: false });

    for (const samples of [1, 9, 25]) {
      const picture = await lab.capture({ shadows: true, 'shadow.samples': samples });
      const wrong = picture.count(([red], column, row) => {
        const [x, y] = [(column + 0.5) / 32 - 2, 2 - (row + 0.5) / 32];
        const outside = Math.max(left - x, x - right, Math.abs(y) - 0.25);
        const darkening = unshadowed.at(column, row)[0] - red;
        return x < 1.35 && Math.abs(outside) > 0.04 && (outside < 0 ? darkening < 40 : darkening !== 0);
      });
      expect(wrong, `${samples} samples`).toBe(0);
    }
  });
}

test('a lit surface does not shadow itself, even under a low sun', async ({ mount }) => {
  const lab = await mount({ state: HEAD_ON, model: single(SQUARE) });
  for (const from of [
    [0, 0, 1],
    [1, 1, 1],
    [4, 1, 1],
    [-1, -5, 1],
  ]) {
    const unshadowed = await lab.capture({ 'light.from': from, shadows: false });
    for (const samples of [1, 25])
      expectSame(await lab.capture({ shadows: true, 'shadow.samples': samples }), unshadowed);
  }
});
