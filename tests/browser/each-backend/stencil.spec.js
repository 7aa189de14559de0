// The lesson `stencil`: the buffer on show is the one that decides each pixel.
import { readFileSync } from 'node:fs';
import { inRoot } from '../../../scripts/lib/run.js';
import { CAPTURES_ONLY, expect, test } from '../support/fixtures.js';

const [HALF, HEIGHT] = [64, 72];
const RING = 'pipelines.ring.depthStencil';
const [INSTANCES, REFERENCE] = ['instances', 'stencilReference'].map((key) => `passes[1].draws[0].${key}`);
const options = { lesson: 'stencil', size: [2 * HALF, HEIGHT], ...CAPTURES_ONLY };
const pixels = Array.from({ length: HALF * HEIGHT }, (_, index) => [index % HALF, Math.floor(index / HALF)]);
const differ = (a, b) => (pixel) => `${a.at(...pixel)}` !== `${b.at(...pixel)}`;

/** By the colour of its paper, in the right half. A digit's ink hides it. */
function stencilAt(picture, [x, y]) {
  const [red] = picture.at(HALF + x, y);
  return red < 40 ? 0 : red > 240 ? 1 : undefined;
}

test('the ring marks just its own pixels, and the outline gets just the others', async ({ mount }) => {
  const lab = await mount(options);
  const marked = await lab.capture({ [`${RING}.stencilFront.passOp`]: 'replace' });
  const covered = await lab.capture({ [INSTANCES]: 1 });
  const outlined = await lab.capture({ 'pipelines.outline.depthStencil.stencilFront.compare': 'not-equal' });
  const masked = await lab.capture({ [`${RING}.stencilWriteMask`]: 0 });

  const known = pixels.filter((pixel) => stencilAt(marked, pixel) !== undefined);
  const isBlue = ([red, , blue]) => blue > 1.6 * red;
  const ones = known.filter((pixel) => stencilAt(marked, pixel) === 1);
  expect(ones.length).toBeGreaterThan(500);
  expect(known.filter((pixel) => isBlue(marked.at(...pixel)))).toEqual(ones);

  const expected = (pixel) => (stencilAt(marked, pixel) === 1 ? marked : covered).at(...pixel);
  expect(known.map((pixel) => outlined.at(...pixel))).toEqual(known.map(expected));
  expect(pixels.filter(differ(outlined, marked)).length).toBeGreaterThan(200);
  expect(pixels.filter(differ(masked, covered))).toEqual([]);
  expect(pixels.filter((pixel) => stencilAt(masked, pixel) === 1)).toEqual([]);
});

test('the night shows where the buffer equals its reference, and nowhere else', async ({ mount }) => {
  const frame = readFileSync(inRoot('shaders/lessons/stencil/window.json5'), 'utf8');
  const lab = await mount({
    ...options,
    state: { frame, [INSTANCES]: 0, 'camera.eye': [0, 0, 3.3], 'camera.fov': 36 },
  });
  const day = await lab.capture();
  const known = pixels.filter((pixel) => stencilAt(day, pixel) !== undefined);
  // The hole's radius is that of the ring, less that of its tube.
  const holeRadius = ((0.571 - 0.119) / 3.3 / Math.tan(Math.PI / 10)) * (HEIGHT / 2);
  const fromMiddle = ([x, y]) => Math.hypot(x + 0.5 - HALF / 2, y + 0.5 - HEIGHT / 2);
  const isMisplaced = (pixel) =>
    stencilAt(day, pixel) === 1 ? fromMiddle(pixel) > holeRadius + 1 : fromMiddle(pixel) < holeRadius - 1;
  expect(known.filter(isMisplaced)).toEqual([]);

  for (const reference of [1, 0]) {
    const night = await lab.capture({ [INSTANCES]: 4, [REFERENCE]: reference });
    expect(known.filter(differ(night, day))).toEqual(known.filter((pixel) => stencilAt(day, pixel) === reference));
  }
});
