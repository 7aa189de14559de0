import { CAPTURES_ONLY, expect, test } from '../support/fixtures.js';
import { HEAD_ON, ModelWriter, SQUARE, matte } from '../support/models.js';

const DEPTH = { ...CAPTURES_ONLY, lesson: 'depth' };
const COMPARE = 'depthStencil.depthCompare';
const CLEAR = 'pass.depthClearValue';
const REVERSED = { reversedDepth: true, [COMPARE]: 'greater', [CLEAR]: 0 };
const PLAIN = { sideView: false, 'multisample.count': 1 };

const COMPARISONS = {
  never: () => false,
  less: (a, b) => a < b,
  equal: (a, b) => a === b,
  'less-equal': (a, b) => a <= b,
  greater: (a, b) => a > b,
  'not-equal': (a, b) => a !== b,
  'greater-equal': (a, b) => a >= b,
  always: () => true,
};

test('each comparison keeps the surface that it should, and with no test the last one stays', async ({ mount }) => {
  // In draw order, with a colour each. The last two tie.
  const squares = [
    { distance: 2, color: [1, 0, 0] },
    { distance: 2.5, color: [0, 1, 0] },
    { distance: 1.5, color: [0, 0, 1] },
    { distance: 1.5, color: [1, 1, 0] },
  ];
  const model = new ModelWriter();
  const shape = model.shape(SQUARE);
  for (const { distance, color } of squares) model.object(shape, matte(color), { translation: [0, 0, 2 - distance] });
  const camera = { ...HEAD_ON, ground: undefined };
  const lab = await mount({ ...DEPTH, size: [16, 16], state: { ...camera, ...PLAIN }, model });
  const colorUnder = async (changes) => (await lab.capture(changes)).at(9, 8).map((byte) => Number(byte > 110));
  // The planes are 0.4 and 1.5 times the distance to the target.
  const depthAt = (distance) => (1 / 0.8 - 1 / distance) / (1 / 0.8 - 1 / 3);

  for (const [name, passes] of Object.entries(COMPARISONS)) {
    for (const clear of [0, 1]) {
      let kept = { depth: clear, color: [0, 0, 0] };
      for (const { distance, color } of squares)
        if (passes(depthAt(distance), kept.depth)) kept = { depth: depthAt(distance), color };
      expect(await colorUnder({ [COMPARE]: name, [CLEAR]: clear }), `${name} from ${clear}`).toEqual(kept.color);
    }
  }
  expect(await colorUnder({ [COMPARE]: 'never', depthStencil: false })).toEqual([1, 1, 0]);

  await lab.set({ depthStencil: true, ...REVERSED });
  const history = await lab.history(9, 8);
  expect(history.map(({ fate }) => fate)).toEqual(['overwritten', 'failedDepth', 'visible', 'failedDepth']);
  history.forEach(({ depth }, index) => expect(depth).toBeCloseTo(1 - depthAt(squares[index].distance), 4));
});

test('a close near plane makes the tiles fight, and only reversed depth in a float cures it', async ({ mount }) => {
  const lab = await mount({ ...DEPTH, size: [160, 90], state: PLAIN });
  const bluePixels = async (changes) =>
    (await lab.capture(changes)).count(([red, green, blue]) => blue > 100 && blue > green + 20 && blue > red);
  const whole = await bluePixels();
  expect(whole).toBeGreaterThan(1500);
  const shareUnder = async (changes) => (await bluePixels(changes)) / whole;

  expect(await shareUnder({ 'camera.near': 0.00005 })).toBeLessThan(0.8);
  expect(await shareUnder({ 'depthStencil.format': 'depth32float' })).toBeLessThan(0.8);
  expect(await shareUnder(REVERSED)).toBeCloseTo(1, 2);
  expect(await shareUnder({ 'depthStencil.format': 'depth16unorm' })).toBeLessThan(0.8);
});
