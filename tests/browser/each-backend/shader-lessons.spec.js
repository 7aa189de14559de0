import { expect, test } from '../support/fixtures.js';
import { expectColor, expectDifferent, expectSame, toLinear } from '../support/picture.js';
import { HEAD_ON, SQUARE, matte, single } from '../support/models.js';

test('overrides reach the picture by name and by id, and two pipelines from one module keep their own', async ({
  mount,
}) => {
  const [lab, other] = [
    await mount({ lesson: 'overrides', size: [192, 108] }),
    await mount({ lesson: 'overrides', size: [192, 108] }),
  ];
  const usual = await lab.capture();
  for (const changes of [{ 'shadow.samples': 1 }, { normalMap: false }, { exposure: 0.5 }]) {
    expectDifferent(await other.capture({ ...(await lab.get()), ...changes }), usual, JSON.stringify(changes));
    expectSame(await lab.capture(), usual);
  }
  // Below the tone curve's knee, light is in proportion to the exposure.
  const [dim, twice] = [await lab.capture({ exposure: 0.2 }), await lab.capture({ exposure: 0.4 })];
  expect(toLinear(twice.at(90, 54)[0]) / toLinear(dim.at(90, 54)[0])).toBeCloseTo(2, 1);
  const { pipelines } = (await lab.inspect()).find(({ name }) => name === 'forward');
  expect(pipelines[0].javascript).toContain('shadow_samples: 9,\n      7: 0.4,\n');

  await lab.set({ 'exposure.key': 'name' });
  expect(await lab.problems()).toMatchObject([{ rule: 'constant-by-name' }]);
});

/** The card's corners in clip space, from the lesson's numbers alone. */
function cardCorners(aspect) {
  const minus = (a, b) => a.map((x, i) => x - b[i]);
  const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);
  const eye = [0, 1.15, 2.5];
  const back = minus(eye, [0, -0.2, 0.2]).map((x, _, all) => x / Math.hypot(...all));
  const up = [0, back[2], -back[1]];
  const slope = Math.tan((25 * Math.PI) / 180);
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([x, y]) => {
    const seen = minus([1.1 * x, 1.3 * y * Math.cos(-1.35), 1.3 * y * Math.sin(-1.35)], eye);
    const w = -dot(seen, back);
    return { x: seen[0] / slope / aspect / w, y: dot(seen, up) / slope / w, w };
  });
}

test('interpolated pixels, and the reading under the pointer, match the formula', async ({ mount }) => {
  const [width, height] = [256, 144];
  const lab = await mount({
    lesson: 'interpolation',
    size: [width, height],
    state: { varying: 'weights', 'multisample.count': 1 },
  });
  const corners = cardCorners(width / height);
  for (const interpolate of ['perspective', 'linear', 'flat']) {
    const picture = await lab.capture({ interpolate });
    let checked = 0;
    for (const [x, y] of picture.pixels()) {
      if (x % 9 || y % 7) continue;
      const [px, py] = [((x + 0.5) / width) * 2 - 1, 1 - ((y + 0.5) / height) * 2];
      for (const triangle of [
        [0, 1, 2],
        [0, 2, 3],
      ].map((it) => it.map((index) => corners[index]))) {
        const areas = triangle.map((_, i) => {
          const [b, c] = [triangle[(i + 1) % 3], triangle[(i + 2) % 3]];
          return (b.x - px) * (c.y - py) - (c.x - px) * (b.y - py);
        });
        if (areas.some((area) => area < 0.02)) continue;
        const raw = { linear: areas, perspective: areas.map((area, i) => area / triangle[i].w), flat: [1, 0, 0] }[
          interpolate
        ];
        const weights = raw.map((weight) => weight / (raw[0] + raw[1] + raw[2]));
        expectColor(
          picture.at(x, y),
          weights.map((weight) => 255 * weight),
          1.5,
        );
        if (checked++ % 20) continue;
        const { reading } = await lab.run((element, at) => element.probe(...at), [x, y]);
        weights.forEach((weight, i) => expect(reading.rows.find((row) => row.current).cells[i]).toBeCloseTo(weight, 3));
      }
    }
    expect(checked).toBeGreaterThan(80);
  }
});

test('an integer must be flat, and takes the last vertex only on an uncorrected WebGL2', async ({ mount, backend }) => {
  const lab = await mount({ lesson: 'interpolation', size: [256, 144], state: { varying: 'integer' } });
  expect(await lab.problems()).toMatchObject([{ rule: 'integer-needs-flat' }]);
  const viridis = { 0: [0x44, 0x01, 0x54], 2: [0x36, 0x5c, 0x8d], 3: [0x27, 0x7f, 0x8e], 5: [0x4a, 0xc1, 0x6d] };
  for (const correctFlat of [true, false]) {
    const picture = await lab.capture({ interpolate: 'flat', correctFlat });
    const [right, left] = backend === 'webgl2' && !correctFlat ? [2, 5] : [0, 3];
    expectColor(picture.at(160, 95), viridis[right]);
    expectColor(picture.at(105, 45), viridis[left]);
  }
});

function rings(index) {
  const ring = Math.floor((((index % 64) - 22) ** 2 + ((index >> 6) - 15) ** 2) / 48) % 8;
  return [20 + 33 * ring, 70 + 18 * ring, 150 - 14 * ring];
}
const packed = ([red, green, blue]) => (red | (green << 8) | (blue << 16) | (255 << 24)) >>> 0;

test('the kernel paints what a CPU does, and stops at the end only with its bounds check', async ({
  mount,
  backend,
}) => {
  const lab = await mount({ lesson: 'compute', size: [192, 108] });
  const picture = await lab.capture();
  for (let index = 0; index < 2280; index++)
    expectColor(picture.at((index % 64) * 3 + 1, (index >> 6) * 3 + 1), rings(index));
  const read = () => lab.run(async (element) => [...(await element.readBuffer())]);
  if (backend === 'webgl2') {
    expect((await lab.facts()).notes[0]).toMatch(/WebGL2 has no compute/);
    return expect(read()).rejects.toThrow('only on WebGPU');
  }
  const reference = (painted, length) =>
    Array.from({ length }, (_, index) => (index < painted ? packed(rings(index)) : 0));
  expect(await read()).toEqual(reference(2280, 2304));
  const { shader } = await lab.get();
  await lab.set({ size: 65, shader: shader.replace('id.x >= job.size', 'false') });
  expect(await read()).toEqual(reference(128, 128));
  await lab.set({ size: 2280, shader: shader.replace('@workgroup_size(64)', '@workgroup_size(100)') });
  expect(await read()).toEqual(reference(2280, 2300));
  const { reading } = await lab.run((element) => element.probe(3 * 10 + 1, 3 * 2 + 1));
  expect(reading.rows.map(({ cells }) => cells)).toEqual([[138, packed(rings(138)), ...rings(138), 255]]);
  await lab.set({ shader: shader.replace('@workgroup_size(64)', '@workgroup_size(5000)') });
  expect((await lab.problems())[0].message).toMatch(/refused.*5000/s);
});

const TWO_OUTPUTS = `
  @vertex fn v(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    var corners = array(vec4f(-2, -2, 1, 2), vec4f(3, -1, 0.25, 1), vec4f(-4, 12, 1, 4));
    return corners[i % 3];
  }
  struct Out { @location(0) a: vec4f, @location(1) b: vec4f }
  @fragment fn f() -> Out { return Out(vec4f(1, 0, 0, 1), vec4f(0, 0, 1, 1)); }`;

test("each of a reader's outputs reaches its own attachment, and a vertex is where their shader puts it", async ({
  mount,
}) => {
  const lab = await mount({ lesson: 'stages', size: [120, 60], state: { shader: TWO_OUTPUTS, vertex: 0 } });
  const both = await lab.capture();
  expect([both.at(20, 20), both.at(100, 50)]).toEqual([
    [255, 0, 0],
    [0, 0, 255],
  ]);
  expect((await lab.capture({ attachments: 'second' })).at(20, 20)).toEqual([0, 0, 255]);
  const cells = async () => (await lab.run((element) => element.probe())).reading.rows.map((row) => row.cells);
  expect(await cells()).toEqual([
    [-2, -2, 1, 2],
    [-1, -1, 0.5],
    [0, 60, 0.5, 0.5],
  ]);
  await lab.set({ vertex: 5000 });
  expect((await lab.run((element) => element.probe())).reading.notes[0]).toMatch(/only \d+ vertices/);
  await lab.set({ vertex: 1025 });
  expect((await cells())[0]).toEqual([-4, 12, 1, 4]);
  expect((await lab.run((element) => element.probe(2, 58))).vertex % 3).toBe(0);
});

test("the shader lessons draw a reader's model", async ({ mount }) => {
  for (const lesson of ['variants', 'stages']) {
    const lab = await mount({ lesson, size: [64, 64], model: single(SQUARE, matte([1, 0, 0])) });
    for (const strategy of lesson === 'variants' ? [{ strategy: 'hybrid' }, { strategy: 'indirect' }] : [{}]) {
      const [red, green] = (await lab.capture({ 'camera.eye': HEAD_ON['camera.eye'], ...strategy })).at(30, 30);
      expect([red > 100, green < 10]).toEqual([true, true]);
    }
  }
});

test('a bad shader is named at its line, and the picture and the text stay', async ({ mount, backend }) => {
  const lab = await mount({ lesson: 'stages', size: [64, 36] });
  const { shader: start } = await lab.get();
  const good = await lab.capture({ shader: start.replace('0.25 +', '0.9 +') });
  const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split('\n').length;
  const unreadable = backend === 'webgl2' ? 'untranslatable' : 'invalid-wgsl';
  const onlyHere =
    backend === 'webgl2'
      ? [
          start.replace('@location(0) color: vec3f', '@location(0) @interpolate(linear) color: vec3f'),
          'not-in-webgl2',
          '(linear)',
        ]
      : [
          start.replace(
            'let sun = ',
            'var k = 0.0; if normal.x > 0.0 { /* 한글 */ k = dpdx(normal.y); }\nlet sun = k + ',
          ),
          'refused',
          'dpdx',
        ];
  for (const [shader, rule, part] of [
    [start.replace('let sun =', 'let sun = ='), unreadable, '= ='],
    [
      `\ufeff${start.replace('let sun = max', '/* 햇빛 */ let sun = 최대').replaceAll('\n', '\r\n')}`,
      unreadable,
      '최대',
    ],
    [start.replace('@binding(0)', '@binding(5)'), 'unknown-binding', '@binding(5)'],
    ['', 'no-entry-point'],
    onlyHere,
  ]) {
    expectSame(await lab.capture({ shader }), good);
    const [problem] = await lab.problems();
    expect(problem).toMatchObject({ rule, keys: ['shader'], ...(part && { line: lineOf(shader, part) }) });
    if (['최대', 'dpdx'].includes(part))
      expect(problem.column).toBe(shader.split('\n')[problem.line - 1].indexOf(part) + 1);
    expect((await lab.get()).shader).toBe(shader);
  }
  await expect(lab.set({ shader: `${start}//${'한'.repeat(22_000)}` })).rejects.toThrow('64 KiB');
  const pasted = `\ufeff${start.replace('0.25 +', '0.9 +').replaceAll('sun', '햇빛').replaceAll('\n', '\r\n')}`;
  expectSame(await lab.capture({ shader: pasted }), good);
  expect(await lab.problems()).toEqual([]);
});

/** Valid WGSL that naga cannot read, as declarations and as the statements of a fragment stage that paints green. */
const BEYOND_NAGA = [
  ['const FULL = bitcast<f32>(0x3f800000u);', 'return vec4f(0, FULL, 0, 1);'],
  ['const GREEN = mix(vec4f(0, 0, 0, 1), vec4f(0, 4, 0, 1), 0.25);', 'return GREEN;'],
  ['fn up(n: f32) -> f32 { var x = n; loop { x += 1; if x > 0 { return x; } } }', 'return vec4f(0, up(-3), 0, 1);'],
  ['', 'var color = vec4f(1); color.rb = vec2f(0); return color;'],
];
const covering = (declarations, statements) => `${declarations}
  @fragment fn f() -> @location(0) vec4f { ${statements} }
  @vertex fn v(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(f32(i == 1) * 4 - 1, f32(i == 2) * 4 - 1, 0.5, 1);
  }`;

test('valid WGSL that naga cannot read runs on WebGPU, and is not called invalid on WebGL2', async ({
  mount,
  backend,
}) => {
  const lab = await mount({ lesson: 'stages', size: [32, 18], state: { attachments: 'first' } });
  for (const [declarations, statements] of BEYOND_NAGA) {
    const picture = await lab.capture({ shader: covering(declarations, statements) });
    if (backend === 'webgl2') {
      const message = expect.stringContaining('naga, cannot read it');
      expect(await lab.problems()).toMatchObject([{ rule: 'untranslatable', message, line: declarations ? 1 : 2 }]);
      continue;
    }
    expect([await lab.problems(), picture.at(16, 9)]).toEqual([[], [0, 255, 0]]);
    await expect(lab.run((element) => element.reflect())).rejects.toThrow('naga cannot read it');
    expect((await lab.run((element) => element.probe())).reading.notes[0]).toContain('naga cannot read it');
  }
});

test("without naga's reading, the browser finds the outputs, the errors and the misfits", async ({
  mount,
  backend,
}) => {
  test.skip(backend === 'webgl2', 'There, naga is the only compiler.');
  const [[unreadable]] = BEYOND_NAGA;
  const lab = await mount({ lesson: 'stages', size: [32, 18], state: { attachments: 'second' } });
  const good = await lab.capture({ shader: unreadable + TWO_OUTPUTS });
  expect(good.at(8, 9)).toEqual([0, 0, 255]);
  const tooLarge = '@group(0) @binding(1) var<uniform> table: array<vec4f, 64>;';
  for (const [declarations, statements, problem] of [
    [
      '',
      'return mat4x4f() * vec3f();',
      { rule: 'invalid-wgsl', line: 2, message: expect.stringContaining('mat4x4<f32>') },
    ],
    [
      '\nfn g() -> f32 {}',
      'return vec4f();',
      { rule: 'invalid-wgsl', line: 2, message: expect.stringContaining('return') },
    ],
    [unreadable + tooLarge, 'return table[63];', { rule: 'refused', message: expect.stringContaining('1024') }],
  ]) {
    expectSame(await lab.capture({ shader: covering(declarations, statements) }), good);
    expect(await lab.problems()).toMatchObject([problem]);
  }

  const kernel = await mount({ lesson: 'compute', size: [32, 18], state: { size: 70 } });
  const shader = (await kernel.get()).shader.replace('@workgroup_size(64)', '@workgroup_size(WIDE)');
  await kernel.set({ shader: `${unreadable} const WIDE = 16; ${shader}` });
  const cells = await kernel.run(async (element) => [...(await element.readBuffer())]);
  expect(cells).toEqual(Array.from({ length: 80 }, (_, index) => (index < 70 ? packed(rings(index)) : 0)));
});

test('source of any depth runs or is refused, and takes nothing down', async ({ mount }) => {
  const lab = await mount({ lesson: 'stages', size: [32, 18] });
  const { shader: start } = await lab.get();
  const usual = await lab.capture();
  const shapes = [
    (depth) => `let deep = ${'('.repeat(depth)}1.0${')'.repeat(depth)};`,
    (depth) => `let deep = normal.x${'+1'.repeat(depth)};`,
    (depth) => `${'{'.repeat(depth)}${'}'.repeat(depth)}`,
    (depth) => `if false {}${'else if false{}'.repeat(depth / 8)}`,
    (depth) => `let deep = ${'-!'[0].concat(' ').repeat(depth)}1.0;`,
  ];
  for (const shape of shapes) {
    for (const depth of [40, 120, 640, 30_000]) {
      await lab.set({ shader: start.replace('let sun', `${shape(depth)} let sun`) });
      if (depth > 1016) expect((await lab.problems())[0].message, shape(8)).toMatch(/^Line \d+.* limit of (127|350)\b/);
      expectSame(await lab.capture(), usual);
    }
  }
  await lab.set({ shader: start.replace('0.25 +', '0.9 +') });
  expectDifferent(await lab.capture(), usual);
});
