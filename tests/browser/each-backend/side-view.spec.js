import { seededRandom } from '../../../scripts/lib/model-writer.js';
import { CAPTURES_ONLY, expect, test } from '../support/fixtures.js';
import { expectHistoriesToEndInPicture } from '../support/history.js';
import { CUBE, HEAD_ON, ModelWriter, SQUARE, matte, single } from '../support/models.js';

const SIZE = [400, 200];

/** Squares that face the camera, each of which covers the same pixels. */
function walls() {
  const model = new ModelWriter();
  const square = model.shape(SQUARE);
  for (const z of [0, -1, -2])
    model.object(square, matte([0.1, 0.2, 0.8]), { translation: [0, 0, z], scale: [1 - z / 2, 1 - z / 2, 1] });
  return model;
}

/** Along the ray, from the camera. A dot is wider than the ray, and a hollow one is dark in its middle. */
function dotsIn(picture) {
  const isWhite = (x, y) => Math.min(...picture.at(x, y)) > 180;
  const dots = [];
  for (let x = 202, start; x < picture.width; x++) {
    if (isWhite(x, 97)) start ??= x;
    else if (start && x > start + 5) {
      dots.push(isWhite(start + 2, 99) ? 'passes' : 'fails');
      start = undefined;
    }
  }
  return dots;
}

test("the dots on a pixel's ray are the walls that it meets, filled where they pass the test", async ({ mount }) => {
  const state = { ...HEAD_ON, sideView: true, shaderWeight: 0 };
  const lab = await mount({ ...CAPTURES_ONLY, lesson: 'prepass', size: SIZE, state, model: walls() });
  const nearestOnly = ['passes', 'fails', 'fails'];
  expect(dotsIn(await lab.capture())).toEqual(nearestOnly);
  expect(dotsIn(await lab.capture({ prepass: false, view: 'overdraw' }))).toEqual(['passes', 'passes', 'passes']);
  expect(dotsIn(await lab.capture({ order: 'frontToBack' }))).toEqual(nearestOnly);
  // From behind, the walls are culled.
  expect(dotsIn(await lab.capture({ 'camera.eye': [0, 0, -6] }))).toEqual([]);
});

test("counts, listings and histories stay those of the camera's picture", async ({ mount }) => {
  const state = { ...HEAD_ON, prepass: false, shaderWeight: 0 };
  const lab = await mount({ ...CAPTURES_ONLY, lesson: 'prepass', size: [128, 64], state, model: walls() });
  const account = async () => {
    const { shadedFragments, coveredPixels, passes } = await lab.stats();
    const drawn = passes.map(({ name, draws, primitives }) => ({ name, draws, primitives }));
    return { shadedFragments, coveredPixels, drawn, listing: await lab.inspect() };
  };
  const alone = await account();
  expect(alone).toMatchObject({ coveredPixels: 32 * 32, shadedFragments: 3 * 32 * 32 });
  await lab.set({ sideView: true });
  expect(await account()).toEqual(alone);

  // The walls were 32 pixels wide. At 0.7 of that, they reach 11.2 pixels from the middle of the left half.
  const fatesAt = async (x) => (await lab.history(x, 30)).map(({ pass, fate }) => `${pass} ${fate}`);
  expect(await fatesAt(42)).toEqual(['forward overwritten', 'forward overwritten', 'forward visible']);
  expect(await fatesAt(43)).toEqual([]);
  expect(await fatesAt(100)).toEqual(['sideView visible']);
});

test('what a plane clips away is faded, and histories end in the picture', async ({ mount }) => {
  const state = { sideView: true, 'camera.eye': [0, 0, 6], 'camera.target': [0, 0, 0], 'camera.near': 0.5 };
  const model = single(CUBE, matte([1, 0, 0]));
  const lab = await mount({ ...CAPTURES_ONLY, lesson: 'depth-clip', size: SIZE, state, model });
  const solidPixels = async (changes) =>
    (await lab.capture(changes)).count(([red, green], x) => x > 200 && red > 200 && green < 110);
  const whole = await solidPixels();
  expect(whole).toBeGreaterThan(1000);
  // The cube lies from 5 to 7 in front of the camera, which is 6 from its target.
  const halved = await solidPixels({ 'camera.near': 1 });
  expect(halved / whole).toBeGreaterThan(0.3);
  expect(halved / whole).toBeLessThan(0.55);
  expect(await solidPixels({ 'camera.near': 1.2 })).toBe(0);

  await lab.set({ 'camera.near': 0.5 });
  await expectHistoriesToEndInPicture(lab, seededRandom(3), 'the view from the side');
});

test('the sunlight stops at the depth that the shadow map holds', async ({ mount }) => {
  const state = { sideView: true, ground: false, 'light.from': [0, 1, 1], 'primitive.cullMode': 'none' };
  const model = single(CUBE, matte([0, 0, 1]));
  const lab = await mount({ ...CAPTURES_ONLY, lesson: 'shadows', size: SIZE, state, model });
  const picture = await lab.capture();
  // The cube's cut is a square in the middle of a diamond, whose corners are about 95 pixels from its centre.
  const isLit = (right, down) => picture.at(300 + right, 100 + down)[0] > 40;
  expect({ above: isLit(0, -65), sunward: isLit(-65, 0), behind: isLit(65, 0), under: isLit(0, 65) }).toEqual({
    above: true,
    sunward: true,
    behind: false,
    under: false,
  });
});
