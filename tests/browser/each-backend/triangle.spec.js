import { CAPTURES_ONLY, expect, test } from '../support/fixtures.js';
import { expectColor, toLinear, toSrgb } from '../support/picture.js';

const CLEAR = [0x22, 0x28, 0x34];
const COLORS = [
  [1, 0.07, 0.04],
  [0.02, 0.7, 0.08],
  [0.04, 0.22, 1],
];
/** The side of one enlarged pixel, in a picture of `SIZE`. The grid starts 8 of them across and 1 down. */
const SQUARE = 12;
const SIZE = [32 * SQUARE, 18 * SQUARE];
const CELLS = Array.from({ length: 256 }, (_, index) => [index % 16, index >> 4]);

/** A point inside that pixel's square, clear of the grid's lines and of the dot at its centre. */
const pointIn = (column, row) => [(8 + column) * SQUARE + 3, (1 + row) * SQUARE + 3];
const cross = ([ax, ay], [bx, by], [x, y]) => (bx - ax) * (y - ay) - (by - ay) * (x - ax);

/** What the specification's stages make of one pixel, in sRGB. */
function expectedPixel(settings, column, row) {
  const [a, b, c] = ['a', 'b', 'c'].map((name) => [settings[`${name}.x`], settings[`${name}.y`]]);
  const [center, area] = [[(column + 0.5) / 8 - 1, 1 - (row + 0.5) / 8], cross(a, b, c)];
  const weights = [cross(b, c, center), cross(c, a, center), cross(a, b, center)].map((part) => part / area);
  const { stage } = settings;
  const hasBars = ['depthTest', 'blending'].includes(stage);
  const bar = hasBars && { 4: 'far', 5: 'far', 9: 'near', 10: 'near' }[column];
  const before = bar ? Array(3).fill(bar === 'far' ? 0.6 : 0.2) : CLEAR.map(toLinear);

  const isCulled = stage && settings['primitive.cullMode'] === (area > 0 ? 'front' : 'back');
  const passes = !hasBars || { less: bar !== 'near', greater: bar === 'near' }[settings['depthStencil.depthCompare']];
  if (isCulled || weights.some((weight) => weight < 0) || !passes) return before.map(toSrgb);
  if (stage === 'rasterizer') return [0.05, 0.25, 0.65].map(toSrgb);
  const brightness = (hasBars || stage === 'fragment') && row % 2 ? 0.35 : 1;
  const opacity = stage === 'blending' ? 0.6 : 1;
  return before.map((old, channel) => {
    const mixed = weights.reduce((sum, weight, vertex) => sum + weight * COLORS[vertex][channel], 0);
    return toSrgb(opacity * brightness * mixed + (1 - opacity) * old);
  });
}

test('triangle: at each stage, every pixel of the target is what the formulas give', async ({ mount }) => {
  const lab = await mount({ ...CAPTURES_ONLY, lesson: 'triangle', size: [32, 18] });
  const defaults = await lab.get();
  const turnedOver = { 'a.x': 0.75, 'a.y': -0.75, 'b.x': -0.75, 'b.y': -0.5 };
  for (const changes of [
    ...[null, 'rasterizer', 'interpolation', 'fragment', 'depthTest', 'blending'].map((stage) => ({ stage })),
    { stage: 'rasterizer', 'b.x': 1.75, 'b.y': -0.5 },
    { stage: 'rasterizer', ...turnedOver },
    { stage: 'interpolation', ...turnedOver, 'primitive.cullMode': 'none' },
    { stage: 'depthTest', 'depthStencil.depthCompare': 'greater' },
  ]) {
    const settings = { ...defaults, ...changes };
    await lab.set(settings);
    const bytes = await lab.run(async (element) => [...(await element.attachment('forward', 'color')).data]);
    expect(bytes).toHaveLength(4 * 256);
    const isWrong = ([column, row], index) =>
      expectedPixel(settings, column, row).some((value, channel) => Math.abs(value - bytes[4 * index + channel]) > 2);
    expect(CELLS.filter(isWrong), JSON.stringify(changes)).toEqual([]);
  }
});

test("triangle: a square of the grid shows its pixel, and has that pixel's history", async ({ mount }) => {
  const lab = await mount({ ...CAPTURES_ONLY, lesson: 'triangle', size: SIZE, state: { stage: 'blending' } });
  const [settings, picture] = [await lab.get(), await lab.capture()];
  for (const [column, row, fates] of [
    [7, 8, ['blended']],
    [5, 9, ['blended']],
    [9, 11, ['failedDepth']],
    [14, 2, []],
  ]) {
    const expected = expectedPixel(settings, column, row);
    expectColor(picture.at(...pointIn(column, row)), expected, 2);
    const entries = await lab.history(...pointIn(column, row));
    expect(entries.map(({ fate }) => fate)).toEqual(fates);
    for (const { after } of entries) expectColor(after, expected, 2);
  }
  await expect(lab.history(5, 5)).rejects.toThrow('Choose a square of the grid');
});

test('triangle: a vertex follows the pointer and the arrow keys, and a stage its button', async ({ mount }) => {
  const lab = await mount({ lesson: 'triangle', size: SIZE });
  const handle = lab.find('[name="handle.C"]');
  await expect(handle).toHaveAccessibleName(/Vertex C, at \(−0.25, 0.75\)/);
  const [stage, box] = [await lab.find('.stage').boundingBox(), await handle.boundingBox()];
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  expect([x - stage.x, y - stage.y].map(Math.round)).toEqual([14 * SQUARE, 3 * SQUARE]);

  const { mouse } = lab.page;
  await mouse.move(x + 3, y);
  await mouse.down();
  await mouse.move(x + 3 + 4 * SQUARE, y + 2 * SQUARE);
  await mouse.up();
  expect(await lab.get()).toMatchObject({ 'c.x': 0.25, 'c.y': 0.5, 'a.x': -0.75 });
  await handle.press('Shift+ArrowLeft');
  await handle.press('ArrowUp');
  expect(await lab.get()).toMatchObject({ 'c.x': 0.25 - 1 / 8, 'c.y': 0.5 + 1 / 32 });

  await lab.find('.stops').getByRole('button', { name: 'Culling' }).click();
  await expect(lab.find('.labels')).toHaveText('↺ Front: kept');
  await lab.set({ 'c.y': -1 });
  await expect(lab.find('.labels')).toHaveText('↻ Back: culled');
});
