// The lesson `bindings`: what is bound reaches the picture, and its panel says what the shader reads.
import { CAPTURES_ONLY, expect, test } from '../support/fixtures.js';
import { expectSame, toLinear } from '../support/picture.js';

const SIZE = [128, 72];
/** From straight ahead, on black, with enough picture above and below the large planet. */
const state = { 'camera.eye': [0, 0, 5], 'camera.fov': 25, background: '#000000' };
/** Light and pattern scale the three channels alike, so their shares are the tint's. */
const sharesOf = (channels) => channels.map((channel) => channel / Math.max(...channels));
const tintAt = (picture, x, y) => sharesOf(picture.at(x, y).map(toLinear));
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 1));

test('a radius, a group and a layout each do what the lesson says', async ({ mount }) => {
  const lab = await mount({ lesson: 'bindings', size: SIZE, state, ...CAPTURES_ONLY });
  const isOrange = ([red, , blue]) => red > 1.5 * blue && red > 8;
  for (const radius of [0.8, 0.5]) {
    const inPixels = (Math.tan(Math.asin(radius / 5)) / Math.tan((12.5 * Math.PI) / 180)) * 36;
    const area = (await lab.capture({ 'planet.radius': radius })).count(isOrange);
    expect(Math.abs(Math.sqrt(area / Math.PI) - inPixels)).toBeLessThan(1);
  }
  const all = await lab.capture();
  // The blue planet is at (-1.3, -0.25), and a unit is 32.5 pixels.
  expect(tintAt(all, 22, 44)).toEqual(near([0.1, 0.45, 1]));
  expectSame(await lab.capture({ layout: 'auto', 'pass.bindGroup': 'own' }), all);
  expect((await lab.capture({ groupEach: false })).at(22, 44)).toEqual([0, 0, 0]);

  await lab.set({ 'pass.bindGroup': 'shared' });
  expect((await lab.problems()).map(({ rule }) => rule)).toEqual(['pass-bind-group']);
});

test('without its padding the tint is read four bytes late, as the panel shows', async ({ mount }) => {
  const lab = await mount({ lesson: 'bindings', size: [320], panels: 'stats', state });
  const cases = {
    padded: { floats: ['x0', 'y0', 'radius0.5', '·0', 'r1', 'g0.4', 'b0.15', '·0'], tint: [1, 0.4, 0.15] },
    tight: { floats: ['x0', 'y0', 'radius0.5', 'r1', 'g0.4', 'b0.15', '·0', '·0'], tint: [0.4, 0.15, 0] },
  };
  for (const [packing, { floats, tint }] of Object.entries(cases)) {
    const picture = await lab.capture({ packing });
    expect(tintAt(picture, picture.width / 2, picture.height / 2)).toEqual(near(sharesOf(tint)));
    await expect(lab.find('.struct tr:nth-child(2) td')).toHaveText(floats);
  }
  await expect(lab.find('.struct tr:nth-child(3) td')).toHaveText(['position', 'radius', 'pad', 'tint', 'pad']);
  await lab.set({ 'planet.texture': 'spots' });
  await expect(lab.find('.slots tr')).toHaveText([
    /64 bytes.*@group\(0\) @binding\(0\) camera/,
    /32 bytes.*@group\(1\) @binding\(0\) planet/,
    /spots.*@group\(1\) @binding\(1\) pattern/,
    /linear.*@group\(1\) @binding\(2\) reader/,
  ]);
});
