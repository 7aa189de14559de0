// The lesson `blending`: the picture obeys the equation, and the panel's numbers are the picture's.
import { readFileSync } from 'node:fs';
import { inRoot } from '../../../scripts/lib/run.js';
import { CAPTURES_ONLY, expect, test } from '../support/fixtures.js';
import { expectColor } from '../support/picture.js';

const [SRC, DST, OPERATION] = ['srcFactor', 'dstFactor', 'operation'].map(
  (field) => `pipelines.blended.fragment.targets[0].blend.color.${field}`,
);
const ORDER = 'passes[1].draws[0].vertexBuffers[0]';
const GLASS = { [SRC]: 'src-alpha', [DST]: 'one-minus-src-alpha' };
const [RED, YELLOW, BLUE] = [
  [1, 0.2, 0.3],
  [1, 0.8, 0.1],
  [0.1, 0.5, 1],
];

const middleOf = (picture) => picture.at(picture.width / 2, picture.height / 2);
/** Each term is a weight and a colour. */
const sum = (...terms) =>
  [0, 1, 2].map((channel) => terms.reduce((all, [weight, color]) => all + weight * color[channel], 0));
const asBytes = (color) => color.map((channel) => 255 * Math.min(channel, 1));
const floorOf = async (lab) => middleOf(await lab.capture({ ...GLASS, 'uniforms.alpha': 0 })).map((it) => it / 255);

test('three panes mix as the article says, in each order', async ({ mount }) => {
  const lab = await mount({ lesson: 'blending', size: [64, 36], ...CAPTURES_ONLY });
  const floor = await floorOf(lab);
  const expectMiddle = async (changes, ...terms) =>
    expectColor(middleOf(await lab.capture(changes)), asBytes(sum(...terms)), 2);

  await expectMiddle({ 'uniforms.alpha': 0.6 }, [0.6, BLUE], [0.24, YELLOW], [0.096, RED], [0.064, floor]);
  await expectMiddle({ [ORDER]: 'near_first' }, [0.6, RED], [0.24, YELLOW], [0.096, BLUE], [0.064, floor]);
  const WRITES = 'pipelines.blended.depthStencil.depthWriteEnabled';
  await expectMiddle({ [WRITES]: true }, [0.6, BLUE], [0.4, floor]);
  for (const order of ['near_first', 'far_first']) {
    const additive = { [WRITES]: false, [DST]: 'one', [ORDER]: order };
    await expectMiddle(additive, [0.6, RED], [0.6, YELLOW], [0.6, BLUE], [1, floor]);
  }
});

test('only straight blending makes the edge of a white petal darker than the sky', async ({ mount }) => {
  const [shader, frame] = ['wgsl', 'json5'].map((it) =>
    readFileSync(inRoot(`shaders/lessons/blending/daisies.${it}`), 'utf8'),
  );
  const state = { shader, frame, 'camera.eye': [0, 0, 3] };
  // With odd sides, a pixel's centre is at the very middle, and so halfway between two texels.
  const lab = await mount({ lesson: 'blending', size: [129, 73], state, ...CAPTURES_ONLY });
  const [sky, white] = [
    [0.6, 0.8, 1],
    [1, 1, 1],
  ];
  expectColor(middleOf(await lab.capture()), asBytes(sum([0.25, white], [0.5, sky])), 4);
  expectColor(middleOf(await lab.capture({ [SRC]: 'one' })), asBytes(sum([0.5, white], [0.5, sky])), 4);
});

test("the panel's equation has the marked pixel's own numbers", async ({ mount }) => {
  const lab = await mount({ lesson: 'blending', size: [320], panels: 'stats' });
  const floor = await floorOf(lab);
  const numbers = async () =>
    (await lab.find('.equation tbody tr').allTextContents()).map((row) => row.match(/\d\.\d\d/g).map(Number));
  /** A row for each channel, from a column for each number. */
  const expectColumns = (...columns) =>
    expect.poll(numbers).toEqual([0, 1, 2].map((at) => columns.map((it) => expect.closeTo(it[at] ?? it, 1.7))));
  const shown = async (changes) => middleOf(await lab.capture(changes)).map((byte) => byte / 255);

  const behind = sum([0.6, YELLOW], [0.24, RED], [0.16, floor]);
  await expectColumns(BLUE, 0.6, behind, 0.4, await shown({ 'uniforms.alpha': 0.6 }));
  await expect(lab.find('.equation .hint')).toContainText('3 of 3');

  // Only the nearest pane is left, and it takes its own colour times the floor's away from the floor.
  const alone = { [ORDER]: 'near_first', 'pipelines.blended.depthStencil.depthWriteEnabled': true };
  const result = await shown({ ...alone, [SRC]: 'dst', [DST]: 'one', [OPERATION]: 'reverse-subtract' });
  await expectColumns(floor, 1, BLUE, floor, result);

  await lab.find('canvas[role]').click({ position: { x: 4, y: 4 } });
  await expect(lab.find('.equation')).toContainText('Nothing is blended');
});
