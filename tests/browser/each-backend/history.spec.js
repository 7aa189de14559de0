import { seededRandom } from '../../../scripts/lib/model-writer.js';
import { CAPTURES_ONLY, LESSONS, expect, test } from '../support/fixtures.js';
import { expectHistoriesToEndInPicture } from '../support/history.js';
import { LIGHT_STATES } from '../support/light-states.js';
import { HEAD_ON, ModelWriter, SQUARE, matte, single, solid } from '../support/models.js';
import { expectColor, toLinear, toSrgb } from '../support/picture.js';
import { randomChanges } from '../support/random-settings.js';

const SHADED = ['overwritten', 'blended', 'visible'];
const STEPS = [
  [0x44, 0x01, 0x54],
  [0x46, 0x32, 0x7e],
  [0x36, 0x5c, 0x8d],
  [0x27, 0x7f, 0x8e],
  [0x1f, 0xa1, 0x87],
  [0x4a, 0xc1, 0x6d],
  [0xa0, 0xda, 0x39],
  [0xfd, 0xe7, 0x25],
];
const countBits = (mask) => mask.toString(2).replaceAll('0', '').length;
const fates = async (lab, x, y) => (await lab.history(x, y)).map(({ fate }) => fate);

function stack() {
  const model = new ModelWriter();
  const square = model.shape(SQUARE);
  const at = (z, more) => ({ translation: [0, 0, z], ...more });
  model.object(square, matte([1, 0, 0]), at(-0.2));
  model.object(square, matte([0, 1, 0]), at(0));
  model.object(square, matte([0, 0, 1]), at(-0.4));
  model.object(square, matte([1, 1, 1]), at(0.1, { rotation: [0, 1, 0, 0] }));
  // Between the eye and the near plane.
  model.object(square, matte([1, 1, 1]), at(1.9999));
  model.object(
    square,
    matte([1, 1, 1], { alphaMode: 'MASK', pbr: { baseColorTexture: model.texture(solid(9, 9, 9, 0)) } }),
    at(0.2),
  );
  return model.object(square, matte([1, 1, 0, 0.5], { alphaMode: 'BLEND' }), at(0.3));
}

test('each primitive of a stack gets its fate and the field behind it, in draw order', async ({ mount }) => {
  const lab = await mount({ state: { ...HEAD_ON, prepass: false }, model: stack() });
  expect((await lab.history(80, 70)).map(({ fate, field }) => `${fate} ${field}`)).toEqual([
    'overwritten depthStencil.depthCompare',
    'visible depthStencil.depthCompare',
    'failedDepth depthStencil.depthCompare',
    'culled primitive.cullMode',
    'clipped primitive.unclippedDepth',
    'discarded fragment.entryPoint',
    'blended fragment.targets[0].blend',
  ]);
  await lab.set({ prepass: true });
  expect((await fates(lab, 80, 70)).slice(0, 3)).toEqual(['failedDepth', 'visible', 'failedDepth']);
  await expect(lab.history(128, 0)).rejects.toThrow('128 × 128');
});

for (const [lesson, state] of [
  ['overview', { prepass: false, time: 3 }],
  ['overview', {}],
  ['prepass', { prepass: false, cutOut: true, shaderWeight: 0, layers: 5 }],
]) {
  test(`verdicts agree with the picture and the overdraw count: ${lesson} ${JSON.stringify(state)}`, async ({
    mount,
  }) => {
    const lab = await mount({
      ...CAPTURES_ONLY,
      lesson,
      size: [240, 135],
      state: { ...state, background: '#000000', 'multisample.count': 1 },
    });
    const [heat, picture] = [await lab.capture({ view: 'overdraw' }), await lab.capture({ view: 'final' })];
    const random = seededRandom(5);
    const counts = new Set();
    for (let tried = 0; tried < 7; tried++) {
      // The first is in the sky.
      const [x, y] = tried ? [Math.floor(50 + random() * 150), Math.floor(20 + random() * 100)] : [2, 2];
      const entries = await lab.history(x, y);
      const shaded = entries.filter(({ fate }) => SHADED.includes(fate));
      counts.add(shaded.length);
      expectColor(heat.at(x, y), shaded.length ? STEPS[Math.min(shaded.length, 8) - 1] : [0, 0, 0]);

      const over = (under, { color }) =>
        under.map((light, i) => light + ((toLinear(color[i]) - light) * color[3]) / 255);
      expectColor(
        picture.at(x, y),
        shaded
          .filter(({ fate }) => fate !== 'overwritten')
          .reduce(over, [0, 0, 0])
          .map(toSrgb),
        2,
      );
    }
    expect(counts.size).toBeGreaterThan(1);
  });
}

test("in the descriptor lesson, the student's own fields decide", async ({ mount }) => {
  const lab = await mount({ lesson: 'descriptor', size: [160, 90], state: { 'multisample.count': 1 } });
  const defaults = await lab.get();
  const onTheFloor = async (changes) => {
    await lab.set({ ...defaults, ...changes });
    return (await lab.history(100, 75)).map(({ fate, field }) => `${fate} ${field}`);
  };
  expect(await onTheFloor({})).toEqual(['visible depthStencil.depthCompare']);
  expect(await onTheFloor({ fragment: false })).toEqual(['noColor fragment']);
  expect(await onTheFloor({ 'fragment.targets[0].blend.color.dstFactor': 'one' })).toEqual([
    'blended fragment.targets[0].blend',
  ]);
  expect(
    await onTheFloor({ 'depthStencil.format': 'depth24plus-stencil8', 'depthStencil.stencilFront.compare': 'never' }),
  ).toEqual(['failedStencil depthStencil.stencilFront.compare']);

  // In a strip, every other triangle is turned over.
  const picture = await lab.capture({
    ...defaults,
    'primitive.topology': 'triangle-strip',
    'primitive.cullMode': 'back',
    'fragment.entryPoint': 'show_sides',
  });
  for (let x = 41; x < 130; x += 8) {
    const visible = (await lab.history(x, 45)).find(({ fate }) => fate === 'visible');
    expectColor(picture.at(x, 45), visible?.color.slice(0, 3) ?? [0x1d, 0x23, 0x2e]);
  }
});

/** The camera moves by a share of a pixel of a picture 128 wide, so that SQUARE's edges cut through pixels. */
const shifted = (right, up) => ({ 'camera.eye': [right / 32, up / 32, 2], 'camera.target': [right / 32, up / 32, 0] });

test('an edge covers the samples that lie inside it, and the pixel is their mean', async ({ mount }) => {
  const state = { ...HEAD_ON, ...shifted(-0.5, 0.25), 'multisample.count': 4, view: 'baseColor' };
  const lab = await mount({ model: single(SQUARE), state });
  // The left edge is at 32.5 and the top one at 32.25. The samples are at (3, 1), (7, 3), (1, 5) and (5, 7) eighths.
  for (const [x, y, samples] of [
    [32, 50, 0b1010],
    [96, 50, 0b0101],
    [50, 32, 0b1110],
    [50, 96, 0b0001],
  ]) {
    const entries = await lab.history(x, y);
    expect(entries).toMatchObject([{ fate: 'visible', samples, samplesPassed: samples, color: [255, 255, 255, 255] }]);
    expectColor(entries[0].after, Array(3).fill(toSrgb(countBits(samples) / 4)));
  }
  // On the diagonal the two triangles share the samples, and neither overwrites the other.
  const [first, second] = await lab.history(64, 64);
  expect([first.fate, second.fate, first.samples ^ second.samples]).toEqual(['visible', 'visible', 0b1111]);
  expect(second.after).toEqual([255, 255, 255]);
  expect(await lab.history(31, 50)).toEqual([]);
});

test('multisample: each grey of an edge is explained by so many white samples', async ({ mount }) => {
  const lab = await mount({ lesson: 'multisample', size: [160, 90] });
  const picture = await lab.capture();
  for (const white of [1, 2, 3]) {
    const grey = toSrgb(white / 4);
    const entries = await lab.history(...picture.pixels().find(([x, y]) => Math.abs(picture.at(x, y)[0] - grey) < 2));
    expect(countBits(entries.reduce((all, { samplesPassed }) => all | samplesPassed, 0))).toBe(white);
    expectColor(entries.at(-1).after, [grey, grey, grey]);
  }
});

test('the sample mask and alpha to coverage take samples that were covered', async ({ mount, backend }) => {
  const state = { 'multisample.alphaToCoverageEnabled': true, background: '#000000', ...shifted(0, 0) };
  const veil = (alpha) => single(SQUARE, matte([1, 1, 1, alpha], { alphaMode: 'BLEND' }));
  const lab = await mount({ lesson: 'descriptor', state: { ...state, 'camera.fov': 90 }, model: veil(0.5) });
  const [half] = await lab.history(50, 50);
  expect(half).toMatchObject({ fate: 'blended', field: 'multisample.alphaToCoverageEnabled', samples: 0b1111 });
  expect(countBits(half.samplesPassed)).toBe(2);
  await lab.load(veil(0));
  await lab.set(state);
  expect(await lab.history(50, 50)).toMatchObject([
    { fate: 'masked', field: 'multisample.alphaToCoverageEnabled', after: [0, 0, 0] },
  ]);

  if (backend === 'webgl2') return;
  await lab.load(veil(1));
  await lab.set({ ...state, 'multisample.mask': 0b0100 });
  const [masked] = await lab.history(50, 50);
  expect(masked).toMatchObject({ fate: 'blended', field: 'multisample.mask', samples: 0b1111, samplesPassed: 0b0100 });
  expectColor(masked.after, Array(3).fill(toSrgb(toLinear(masked.color[0]) / 4)));
});

for (const count of [1, 4]) {
  test(`depths are those of the projection, at ${count} samples`, async ({ mount }) => {
    const model = new ModelWriter();
    const square = model.shape(SQUARE);
    for (const z of [-0.5, 0.25, 0]) model.object(square, matte([1, 1, 1]), { translation: [0, 0, z] });
    const state = { ...shifted(0, 0), 'camera.fov': 90, 'multisample.count': count };
    const lab = await mount({ lesson: 'depth-clip', model, state });
    // The lesson's planes are at 0.75 and 1.5 times the distance of the target.
    const [far, near, between] = [-0.5, 0.25, 0].map((z) => expect.closeTo((3 / 1.5) * (1 - 1.5 / (2 - z)), 5));
    expect(await lab.history(60, 56)).toMatchObject([
      { fate: 'overwritten', depth: far, depthBefore: 1 },
      { fate: 'visible', depth: near, depthBefore: far },
      { fate: 'failedDepth', depth: between, depthBefore: near },
    ]);
  });
}

test("mipmaps: the checker's next level is the grey of 188", async ({ mount }) => {
  const lab = await mount({ lesson: 'mipmaps', state: { show: 'level', level: 1, texture: 'checker' } });
  const [entry, ...others] = await lab.history(60, 60);
  expect([entry.pass, entry.fate, entry.depth, others]).toEqual(['view', 'visible', null, []]);
  expectColor(entry.color, [188, 188, 188, 255]);
  expectColor(entry.after, [188, 188, 188]);
});

test('under any view, the answer is about the picture on show', async ({ mount }) => {
  const model = new ModelWriter();
  const square = model.shape(SQUARE);
  model.object(square, matte([1, 0, 0]), { translation: [0, 0, -0.2] }).object(square, matte([0, 0.5, 0]));
  const lab = await mount({ model, state: { ...HEAD_ON, prepass: false } });
  for (const [view, afters] of Object.entries({
    baseColor: [
      [255, 0, 0],
      [0, 188, 0],
    ],
    normals: Array(2).fill([128, 128, 255]),
    overdraw: STEPS.slice(0, 2),
  })) {
    await lab.set({ view });
    const entries = await lab.history(60, 56);
    expect(entries.map(({ pass }) => pass)).toEqual(['forward', 'forward']);
    entries.forEach(({ after }, index) => expectColor(after, afters[index]));
  }
  const map = await lab.capture({ view: 'shadowMap' });
  expect(await lab.history(60, 56)).toMatchObject([{ pass: 'view', fate: 'visible', after: map.at(60, 56) }]);
});

test('descriptor: a source factor of zero blends a yellow output into black', async ({ mount }) => {
  const state = { ...shifted(0, 0), 'camera.fov': 90, 'fragment.targets[0].blend.color.srcFactor': 'zero' };
  const lab = await mount({ lesson: 'descriptor', model: single(SQUARE, matte([1, 1, 0])), state });
  const entries = await lab.history(50, 50);
  expect(entries).toMatchObject([{ fate: 'blended', field: 'fragment.targets[0].blend', after: [0, 0, 0] }]);
  // The lesson lights a face that looks along Z by this much.
  const lit = toSrgb(0.62 + 0.38 * 0.48);
  expectColor(entries[0].color, [lit, lit, 0, 255]);
});

test("stages: a reader's position, discard and depth count, in the attachment on show", async ({ mount }) => {
  const shader = `
    @vertex fn v(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      return select(vec4f(0, 0, 0, 1), vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0.5, 1), i < 3);
    }
    struct Out { @location(0) a: vec4f, @location(1) b: vec4f, @builtin(frag_depth) depth: f32 }
    @fragment fn f(@builtin(position) at: vec4f) -> Out {
      if at.x < 20 { discard; }
      return Out(vec4f(1, 0, 0, 1), vec4f(0, 0, floor(at.y) / 64, 1), floor(at.x) / 64);
    }`;
  const lab = await mount({ lesson: 'stages', size: [64, 64] });
  await lab.set({ shader, attachments: 'second' });
  expect(await lab.history(10, 32)).toMatchObject([{ fate: 'discarded', depth: null, after: [20, 23, 28] }]);
  const [entry] = await lab.history(48, 32);
  expect(entry).toMatchObject({ fate: 'visible', depth: expect.closeTo(0.75, 6), depthBefore: 1 });
  for (const color of [entry.color, entry.after]) expectColor(color, [0, 0, 188]);

  await lab.set({ attachments: 'both' });
  expect(await lab.history(30, 10)).toMatchObject([{ pass: 'forward', after: [255, 0, 0] }]);
  // The inset is a third of the size, so this is the mean of the second attachment's rows 30 to 32.
  const inset = await lab.history(55, 52);
  expect(inset).toMatchObject([{ pass: 'view' }]);
  expectColor(inset[0].after, [0, 0, toSrgb(31 / 64)]);
});

test('compute: a probe gives the cell and what is stored in it, and guesses no writer', async ({ mount, backend }) => {
  const lab = await mount({ lesson: 'compute', size: [192, 108] });
  const { shader } = await lab.get();
  await lab.set({
    shader: shader
      .replace('cells[id.x] = pack4x8unorm(paint(id.x))', 'cells[id.x * 2u] = id.x')
      .replace('paint(index), index <', 'vec4f(f32(index / 2u) / 255.0, 0, 0, 0), index <'),
  });
  const read = async (cell) =>
    (await lab.run((element, at) => element.probe(...at), [(cell % 64) * 3 + 1, (cell >> 6) * 3 + 1])).reading;
  const reading = await read(202);
  expect(JSON.stringify(reading)).not.toContain('invocation');
  if (backend === 'webgl2')
    return expect(reading.rows).toMatchObject([{ name: 'position (10.5, 3.5)', cells: [202, 101, 0, 0, 0] }]);
  expect(reading.rows).toMatchObject([{ name: 'cells[202]', cells: [202, 101, 101, 0, 0, 0] }]);
  expect((await read(203)).rows[0].cells).toEqual([203, 0, 0, 0, 0, 0]);
});

// Software rendering is slow, so these stay as they start.
const HEAVY = ['shadow.size', 'segments', 'layers', 'waves', 'objects', 'variants', 'shaderWeight'];
const isFixed = (key) => HEAVY.includes(key) || /^(playing|subject|compare\.|camera\.|adviser\.)/.test(key);

// In `triangle` a history is of an enlarged pixel, which triangle.spec.js checks.
for (const lesson of LESSONS.filter((id) => id !== 'triangle')) {
  test(`in random states of ${lesson}, a history ends in the pixel on show`, async ({ mount, backend }) => {
    const lab = await mount({ ...CAPTURES_ONLY, lesson, size: [48, 32], state: LIGHT_STATES[lesson] });
    // The second picture takes half of the room.
    if (lesson === 'compare') await expect(lab.find('[data-layout]')).toBeVisible();
    const [schema, defaults] = [await lab.schema(), await lab.get()];
    const keys = Object.keys(schema).filter((key) => !isFixed(key));
    // Each back end tries states of its own.
    const random = seededRandom(Number(process.env.SEED ?? 3) + Number(backend === 'webgl2'));
    for (let tried = 0; tried < Number(process.env.STATES ?? 1); tried++) {
      let changes;
      do await lab.set({ ...defaults, ...(changes = randomChanges(schema, keys, 6, random)) });
      while ((await lab.problems()).length);
      await expectHistoriesToEndInPicture(lab, random, JSON.stringify(changes));
    }
  });
}
