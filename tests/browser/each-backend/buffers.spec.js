import { expect, test } from '../support/fixtures.js';
import { expectColor, toSrgb } from '../support/picture.js';

const STRIDE = 'vertex.buffers[0].arrayStride';
const COLOR = 'vertex.buffers[0].attributes[1]';
const BACKGROUND = [0x1d, 0x23, 0x2e];
/** In a picture of this size, -1 to 1 is 72 pixels, around (162, 50). */
const SIZE = [200, 100];
const pixelAt = ([x, y]) => [Math.floor(162 + 36 * x), Math.floor(50 - 36 * y)];
const cross = ([ax, ay], [bx, by], [x, y]) => (bx - ax) * (y - ay) - (by - ay) * (x - ax);

/** Reads three vertices from the bytes that the page shows, as the specification says to. */
function fetchVertices(bytes, { stride = 12, colorOffset = 8, channels = 3 }) {
  return [0, 1, 2].map((vertex) => ({
    position: [0, 4].map((offset) => bytes.readFloatLE(vertex * stride + offset)),
    color: [0, 1, 2].map((channel) => (channel < channels ? bytes[vertex * stride + colorOffset + channel] / 255 : 0)),
  }));
}

/** Looks just inside each corner, and just outside it. */
function expectTriangle(picture, vertices) {
  const [a, b, c] = vertices.map(({ position }) => position);
  const toward = (corner, share) => corner.map((it, axis) => it + share * ((a[axis] + b[axis] + c[axis]) / 3 - it));
  for (const corner of [a, b, c]) {
    const [x, y] = pixelAt(toward(corner, 0.6));
    const center = [(x + 0.5 - 162) / 36, (50 - y - 0.5) / 36];
    const weights = [cross(b, c, center), cross(c, a, center), cross(a, b, center)].map((it) => it / cross(a, b, c));
    const mixed = (channel) =>
      weights.reduce((sum, weight, vertex) => sum + weight * vertices[vertex].color[channel], 0);
    expectColor(picture.at(x, y), [0, 1, 2].map(mixed).map(toSrgb), 2);
    expectColor(picture.at(...pixelAt(toward(corner, -0.15))), BACKGROUND);
  }
}

test('buffers: the picture is what the bytes on show give under each layout', async ({ mount }) => {
  const lab = await mount({ lesson: 'buffers', size: SIZE });
  const defaults = await lab.get();
  await expect(lab.find('.dump code')).toHaveCount(48);
  const bytes = Buffer.from((await lab.find('.dump code').allTextContents()).join(''), 'hex');
  for (const [changes, layout] of [
    [{}, {}],
    [{ [`${COLOR}.offset`]: 0 }, { colorOffset: 0 }],
    [{ [`${COLOR}.format`]: 'unorm8x2' }, { channels: 2 }],
    [{ [STRIDE]: 16 }, { stride: 16 }],
  ]) {
    expectTriangle(await lab.capture({ ...defaults, ...changes }), fetchVertices(bytes, layout));
  }
  // At a stride of 16, vertex 1 takes its y for x, and its colour for y.
  await expect(lab.find('.read.position').nth(1)).toHaveAccessibleName('1: position from bytes 16 to 23 (−0.5, 0)');

  const vertices = fetchVertices(bytes, {});
  const shifts = [
    [0, 64],
    [-64, -64],
    [64, -64],
  ];
  const shifted = (shiftOf) =>
    vertices.map(({ position, color }, vertex) => ({
      position: position.map((it, axis) => it / 2 + shiftOf(vertex)[axis] / 127),
      color,
    }));
  const copies = await lab.capture({ ...defaults, instanceCount: 3 });
  for (const shift of shifts)
    expectTriangle(
      copies,
      shifted(() => shift),
    );
  expectTriangle(
    await lab.capture({ 'vertex.buffers[1].stepMode': 'vertex' }),
    shifted((vertex) => shifts[vertex]),
  );
});

test('buffers: a layout that WebGPU refuses gets its rule', async ({ mount }) => {
  const lab = await mount({ lesson: 'buffers', size: [16, 16] });
  const defaults = await lab.get();
  for (const [changes, rules] of [
    [{ [STRIDE]: 20 }, ['vertex-past-buffer']],
    // The last vertex needs only its own attributes, and not a whole stride: 2 × 20 + 8 is 48.
    [{ [STRIDE]: 20, [`${COLOR}.offset`]: 4 }, []],
    [{ [STRIDE]: 14 }, ['stride-alignment']],
    [{ [STRIDE]: 8 }, ['attribute-past-stride']],
    [{ [`${COLOR}.offset`]: 2 }, ['attribute-alignment']],
    [{ [`${COLOR}.format`]: 'uint32' }, ['attribute-type']],
  ]) {
    await lab.capture({ ...defaults, ...changes });
    expect((await lab.problems()).map(({ rule }) => rule)).toEqual(rules);
  }
  await lab.set({ ...defaults, [STRIDE]: 20 });
  await expect(lab.find('.missing:not(:empty)')).toHaveCount(52 - 48);
});
