import { seededRandom } from '../../../scripts/lib/model-writer.js';
import { CAPTURES_ONLY, expect, mountIn, test } from '../support/fixtures.js';
import { expectHistoriesToEndInPicture } from '../support/history.js';
import { HEAD_ON, ModelWriter, NEAREST, SQUARE, matte } from '../support/models.js';
import { Picture, expectColor, expectDifferent, expectSame } from '../support/picture.js';
import { randomChanges } from '../support/random-settings.js';

const EXACT = { lod: 0, culling: 'off' };
const passOf = async (lab, name) => (await lab.stats()).passes.find((pass) => pass.name === name);
const modesOf = (backend) => (backend === 'webgpu' ? ['frustum', 'occlusion'] : ['frustum']);

/** A closed ring of radius 1, with `2 * segments * sides` triangles. */
function ring(segments, sides, thickness) {
  const shape = { positions: [], normals: [], uvs: [], indices: [] };
  const at = (segment, side) => (segment % segments) * sides + (side % sides);
  for (let segment = 0; segment < segments; segment++) {
    for (let side = 0; side < sides; side++) {
      const [a, b] = [segment / segments, side / sides].map((turns) => turns * 2 * Math.PI);
      const normal = [Math.cos(a) * Math.cos(b), Math.sin(a) * Math.cos(b), Math.sin(b)];
      shape.positions.push(...[Math.cos(a), Math.sin(a), 0].map((x, axis) => x + thickness * normal[axis]));
      shape.normals.push(...normal);
      shape.uvs.push(2 * Math.cos(a), 2 * Math.sin(a));
      const [here, ahead, across, above] = [
        [0, 0],
        [1, 0],
        [1, 1],
        [0, 1],
      ].map(([i, j]) => at(segment + i, side + j));
      shape.indices.push(here, ahead, across, here, across, above);
    }
  }
  return shape;
}

/** Fat, thin, mirrored, cut-out and blended rings, turned at random, with a wall through them. */
function mixedCrowd(count = 400) {
  const [model, random] = [new ModelWriter(), seededRandom(9)];
  const holes = model.texture(Picture.of(2, 2, (x, y) => [255, 255, 255, x === y ? 255 : 0]).png(), NEAREST);
  const [fat, thin] = [0.4, 0.03].map((thickness) => model.shape(ring(12, 6, thickness)));
  const meshes = [
    [fat, matte([1, 0.2, 0.1])],
    [fat, matte([0.1, 0.3, 1])],
    [thin, matte([1, 1, 0])],
    [fat, matte([0, 1, 0], { alphaMode: 'MASK', doubleSided: true, pbr: { baseColorTexture: holes } })],
    [fat, matte([1, 1, 1, 0.4], { alphaMode: 'BLEND' })],
  ].map(([shape, material]) =>
    model.add('meshes', { primitives: [{ ...shape, material: model.add('materials', material) }] }),
  );
  const spread = (length, size) => Array.from({ length }, () => (random() - 0.5) * size);
  for (let i = 0; i < count; i++) {
    const scale = [i % 3 ? 1 : -1, 1, 0.5 + random()];
    model.node({ mesh: meshes[i % 11 ? i % 4 : 4], translation: spread(3, 16), rotation: spread(4, 2), scale });
  }
  return model.object(model.shape(SQUARE), matte([0.5, 0.5, 0.5], { doubleSided: true }), { scale: [5, 5, 5] });
}

/** 60 rings of 200 triangles in each place, and a wall that fills the view from HEAD_ON. */
function walled(...places) {
  const model = new ModelWriter();
  const mesh = model.add('meshes', {
    primitives: [{ ...model.shape(ring(10, 10, 0.4)), material: model.add('materials', matte([1, 0, 0])) }],
  });
  for (const translation of places) {
    // Each place has turns of its own, whichever others there are.
    const random = seededRandom(100 + translation[2]);
    for (let i = 0; i < 60; i++)
      model.node({ mesh, translation, scale: [0.2, 0.2, 0.2], rotation: [1, 2, 3, 4].map(() => random() - 0.5) });
  }
  return model.object(model.shape(SQUARE), matte([0, 0, 1]), { scale: [1.5, 1.5, 1.5] });
}

test('culling changes no pixel, from outside or inside a crowd, and the two passes draw the same', async ({
  mount,
  backend,
}) => {
  const lab = await mount({
    ...CAPTURES_ONLY,
    size: [96, 64],
    model: mixedCrowd(200),
    state: { ground: false, 'camera.fov': 60 },
  });
  for (const [eye, prepass, count] of [
    [[4, 3, 19], true, 4],
    [[1, 2, 3], false, 4],
    [[-3, 1, -2], true, 1],
    [[0.5, 0, -1], false, 1],
  ]) {
    for (const lod of [0, 2]) {
      const all = await lab.capture({ 'camera.eye': eye, prepass, 'multisample.count': count, lod, culling: 'off' });
      for (const culling of modesOf(backend)) {
        const culled = await lab.capture({ culling });
        // With four samples, the software rasteriser lets the odd sample of a hidden sliver through what is in front.
        const strays = culling === 'occlusion' && count === 4 && !process.env.PIPELINE_LAB_GPU ? 2 : 0;
        expect(culled.count((color, x, y) => `${color}` !== `${all.at(x, y)}`)).toBeLessThanOrEqual(strays);
      }
      // A triangle that only one of them drew would fail the test for equal depth, and leave a hole.
      if (prepass) expect((await lab.capture({ prepass: false })).differenceFrom(all).mean).toBeLessThan(0.01);
    }
  }
});

test('stats counts what is left of the instances, and only the sun sees those behind the camera', async ({
  mount,
  backend,
}) => {
  const lab = await mount({
    ...CAPTURES_ONLY,
    size: [64, 64],
    model: walled([0, 0, 1], [0, 0, -3], [0, 0, 9]),
    state: { ...HEAD_ON, lod: 0 },
  });
  for (const prepass of [true, false]) {
    for (const culling of ['off', ...modesOf(backend)]) {
      await lab.set({ culling, prepass });
      const counts = Object.fromEntries((await lab.stats()).passes.map(({ name, primitives }) => [name, primitives]));
      const drawn = { off: 3, frustum: 2, occlusion: 1 }[culling] * 60 * 200 + 2;
      const computed = culling === 'occlusion' && { cull: 0, pyramid: 0 };
      expect(counts).toEqual({
        shadow: 3 * 60 * 200 + 2,
        ...(prepass && { prepass: drawn }),
        forward: drawn,
        ...computed,
      });
    }
  }
});

test('what comes out from behind a wall is in the very next frame, after a step or a jump', async ({
  mount,
  backend,
}) => {
  const lab = await mount({
    size: [96, 96],
    model: walled([3.5, 0, -3], [0, 0, -40]),
    state: { ...HEAD_ON, lod: 0, view: 'baseColor' },
  });
  for (const prepass of [true, false]) {
    for (const x of [-0.4, -0.9, 1.2, 6]) {
      const camera = { 'camera.eye': [x, 0, 2], 'camera.target': [x, 0, 0] };
      const wanted = await lab.capture({ ...camera, prepass, culling: 'off' });
      await lab.capture({
        ...HEAD_ON,
        'camera.eye': [0.4, 0, 2],
        'camera.target': [0.4, 0, 0],
        culling: modesOf(backend).at(-1),
      });
      await lab.run((element, changes) => (element.set(changes), element.draw()), camera);
      expect((await lab.screenshot()).differenceFrom(wanted).largest).toBeLessThanOrEqual(1);
      if (x > 1) expect(wanted.count(([red]) => red === 255)).toBeGreaterThan(0);
    }
  }
});

test('of coincident copies the last always wins', async ({ mount, backend }) => {
  const model = new ModelWriter();
  const shape = model.shape(ring(8, 4, 0.4));
  for (let i = 0; i < 5000; i++)
    model.object(shape, matte(i < 4999 ? [1, 0, i % 2] : [0, 1, 0]), { translation: [0, 0, -1] });
  const lab = await mount({ size: [24, 24], model, state: { ...HEAD_ON, view: 'baseColor', shadows: false, lod: 0 } });
  for (const culling of modesOf(backend)) {
    for (const prepass of [true, false]) {
      const picture = await lab.capture({ culling, prepass });
      expect([picture.count(([red]) => red > 0), picture.count(([, green]) => green > 0) > 20]).toEqual([0, true]);
    }
  }
});

test('lod trades triangles for a bounded error, spares a thin wire, and leaves the other lessons exact', async ({
  mount,
}) => {
  const model = new ModelWriter();
  model.object(model.shape(ring(120, 40, 0.3)), matte([1, 0.3, 0.1]));
  model.object(model.shape(ring(200, 8, 0.006)), matte([0, 1, 0]), { scale: [1.6, 1.6, 1.6] });
  const lab = await mount({ model, state: { ...HEAD_ON, 'multisample.count': 4 } });
  const whole = 2 * (120 * 40 + 200 * 8);
  const wire = (picture) => picture.count(([red, green]) => green > red + 20);
  const [usual, exact] = [await lab.capture(), await lab.capture(EXACT)];
  expect(usual.differenceFrom(exact).mean).toBeLessThan(0.5);
  expect(wire(usual) / wire(exact)).toBeGreaterThan(0.8);

  const counts = [];
  for (const lod of [0, 0.5, 4])
    counts.push(await lab.set({ lod }).then(async () => (await passOf(lab, 'forward')).primitives));
  expect([counts[0], counts[1] < whole / 2, counts[2] < counts[1]]).toEqual([whole, true, true]);
  await lab.attribute('state', JSON.stringify({ background: '#000000' }));
  await lab.attribute('lesson', 'prepass');
  expect((await passOf(lab, 'forward')).primitives).toBe(whole);
});

test('many small meshes become a few draws of the same picture', async ({ mount }) => {
  const [model, random] = [new ModelWriter(), seededRandom(2)];
  const materials = [
    [1, 0, 0],
    [0, 0, 1],
  ].map((color) => model.add('materials', matte(color)));
  for (let i = 0; i < 80; i++) {
    const mesh = model.add('meshes', {
      primitives: [{ ...model.shape(ring(8, 4, 0.2 + i / 400)), material: materials[Math.floor(i / 40)] }],
    });
    model.node({
      mesh,
      translation: [1, 2, 3].map(() => random() * 8),
      rotation: [1, 2, 3, 4].map(() => random() - 0.5),
      scale: [1, 0.5, 2],
    });
  }
  const state = { ground: false, background: '#000000', 'camera.eye': [4, 5, 24], 'camera.target': [4, 4, 4] };
  const lab = await mount({ model, state: { ...state, ...EXACT } });
  expect((await lab.stats()).passes.map(({ name, draws }) => [name, draws])).toEqual([
    ['shadow', 1],
    ['prepass', 2],
    ['forward', 2],
  ]);
  const joined = await lab.capture({ shadows: false, 'camera.fov': 36 });
  const plain = await mount({
    lesson: 'culling',
    model,
    state: { background: '#000000', 'camera.eye': [4, 5, 24], 'camera.target': [4, 4, 4] },
  });
  expect(
    joined.differenceFrom(
      await plain.capture({ view: 'final', 'camera.fov': 36, 'light.from': (await lab.get())['light.from'] }),
    ).mean,
  ).toBeLessThan(0.05);
});

test('a frozen culling camera leaves out what it could not see, wherever the real one goes', async ({
  mount,
  backend,
}) => {
  const lab = await mount({
    size: [96, 96],
    model: walled([0, 0, -3], [0, 0, 9]),
    state: { ...HEAD_ON, lod: 0, view: 'baseColor' },
  });
  const reds = async (changes) => {
    const picture = await lab.capture({ 'camera.eye': [9, 0, 3], 'camera.target': [0, 0, 3], ...changes });
    // The one behind the frozen camera is on the left, and the one behind the wall on the right.
    return [false, true].map((isRight) => picture.count(([red], x) => red > 0 && x > 48 === isRight) > 0);
  };
  expect(await reds({ culling: 'frustum' })).toEqual([true, true]);
  expect(await reds({ 'culling.eye': [0, 0, 2], 'culling.target': [0, 0, 0] })).toEqual([false, true]);
  if (backend === 'webgpu') {
    for (const prepass of [true, false]) expect(await reds({ culling: 'occlusion', prepass })).toEqual([false, false]);
    expect((await passOf(lab, 'forward')).primitives).toBe(2);
  }
  expect(await reds({ 'culling.eye': null })).toEqual([true, true]);
  await lab.set({ 'culling.eye': [0, 0, 2] });
  await lab.load(walled([0, 0, 1]));
  expect((await lab.get())['culling.eye']).toBe(null);
});

test("a pixel's history follows the simplified meshes, and a frozen camera", async ({ mount, backend }) => {
  const state = { ground: false, background: '#000000', 'camera.fov': 60, lod: 4 };
  const [lab, random] = [await mount({ size: [48, 32], model: mixedCrowd(100), state }), seededRandom(2)];
  const culling = modesOf(backend).at(-1);
  for (const changes of [
    { culling, prepass: true },
    { prepass: false, 'culling.eye': [0, 0, 2], 'culling.target': [0, 0, 0] },
    ...(backend === 'webgpu' ? [{ 'culling.pyramid': true }] : []),
  ]) {
    await lab.set(changes);
    await expectHistoriesToEndInPicture(lab, random, JSON.stringify(changes));
  }
});

test('the pyramid can be seen, and is in the strip and the inspector, or is named as missing', async ({
  mount,
  backend,
}) => {
  const state = { ...HEAD_ON, culling: 'occlusion', 'culling.pyramid': true };
  const lab = await mount({ size: [320], controls: 'full', model: walled([0, 0, -3]), state });
  if (backend === 'webgl2')
    return expect((await lab.problems()).map(({ rule }) => rule)).toEqual(['no-pyramid-to-show', 'no-compute-to-cull']);
  const picture = await lab.capture();
  // The wall is the nearest thing of the model, and the background is beyond all of it.
  expectColor(picture.at(picture.width / 2, picture.height / 2), [255, 255, 255], 3);
  expectColor(picture.at(2, 2), [0, 0, 0]);
  const frozen = { 'culling.eye': [0, 0, 2], 'culling.target': [0, 0, 0], 'camera.eye': [7, 3, 9] };
  expectSame(await lab.capture(frozen), picture);
  expectDifferent(await lab.capture({ ...HEAD_ON, 'culling.eye': null, 'culling.pyramid': false }), picture);
  await expect(lab.find('.strip h3')).toContainText(['Shadow', 'Cull', 'Depth prepass', 'Depth pyramid', 'Forward']);
  const kernels = (await lab.inspect()).map(({ name, pipelines }) => [
    name,
    pipelines.map(({ label }) => label).join(),
  ]);
  expect(Object.fromEntries(kernels)).toMatchObject({ cull: 'choose,gather,test', pyramid: 'reduce' });

  await lab.find('summary:text("More settings")').click();
  await lab.find('[name="culling.eye"]').click();
  expect(await lab.get()).toMatchObject({ 'culling.eye': [0, 0, 2], 'culling.target': [0, 0, 0] });
});

test('the levels come back after a lost device, and without them the picture is still right', async ({
  openPage,
  backend,
}) => {
  const page = await openPage();
  const options = { backend, size: [64, 64], model: walled([0, 0, 1]), state: { ...HEAD_ON, lod: 2 } };
  const lab = await mountIn(page, options);
  const [picture, { primitives }] = [await lab.capture(), await passOf(lab, 'forward')];
  expect(primitives).toBeLessThan(60 * 200);
  await page.evaluate(() => window.spy.loseDevice());
  expectSame(await lab.capture(), picture);
  expect((await passOf(lab, 'forward')).primitives).toBe(primitives);
  // Only the one that decodes images stays.
  await expect.poll(() => page.workers().length).toBe(1);

  await page.context().route('**/simplify-*.wasm', (route) => route.abort());
  const plain = await mountIn(page, options);
  expect((await plain.capture()).differenceFrom(await lab.capture(EXACT)).mean).toBeLessThan(0.01);
  await expect(plain.find('.notice')).toContainText('no levels of detail');
});

test('whatever the other settings, the default culling gives the picture that none does', async ({
  mount,
  backend,
}) => {
  const lab = await mount({
    ...CAPTURES_ONLY,
    size: [40, 30],
    model: mixedCrowd(200),
    state: { 'camera.eye': [1, 2, 9] },
  });
  const [schema, random] = [await lab.schema(), seededRandom(backend === 'webgpu' ? 5 : 6)];
  const keys = Object.keys(schema).filter((key) => !/^(culling|camera|light|playing|shadow.size)/.test(key));
  for (let i = 0; i < 4; i++) {
    await lab.set({ ...randomChanges(schema, keys, 4, random), culling: 'auto' });
    if ((await lab.problems()).length) continue;
    expectSame(await lab.capture(), await lab.capture({ culling: 'off' }));
    const [all, allStats] = [await lab.capture(), await lab.stats()];
    const [culled, culledStats] = [await lab.capture({ culling: 'occlusion' }), await lab.stats()];
    // Overdraw is a picture of the work, which occlusion is there to change. The pixels that are covered stay the same.
    if ((await lab.get()).view !== 'overdraw') expect(culled.differenceFrom(all).mean).toBeLessThan(0.1);
    expect(culledStats.coveredPixels).toBe(allStats.coveredPixels);
  }
});

test('under occlusion, the picture of overdraw loses exactly the layer that is hidden', async ({ mount, backend }) => {
  test.skip(backend !== 'webgpu', 'Occlusion needs compute shaders');
  const state = { ...HEAD_ON, lod: 0, prepass: false, view: 'overdraw' };
  const lab = await mount({ size: [64, 64], model: walled([0, 0, -3]), state });
  const wallAlone = await mount({ size: [64, 64], model: walled(), state });
  const wanted = await wallAlone.capture();
  expect((await lab.capture({ culling: 'off' })).differenceFrom(wanted).largest).toBeGreaterThan(20);
  expectSame(await lab.capture({ culling: 'occlusion' }), wanted);
});

test('the shadow map is kept while the sun is still, unless another figure has drawn into it', async ({
  openPage,
  backend,
}) => {
  const page = await openPage();
  const other = await mountIn(page, { backend, size: [48, 48] });
  const lab = await mountIn(page, { backend, size: [48, 48], model: mixedCrowd(100), state: { lod: 0 } });
  await lab.capture();
  const clearsFor = (changes) =>
    lab.run((element, all) => {
      const [owner, name] =
        element.backend === 'webgpu' ? [GPUCommandEncoder, 'beginRenderPass'] : [WebGL2RenderingContext, 'clear'];
      const original = owner.prototype[name];
      let count = 0;
      owner.prototype[name] = function (...args) {
        count++;
        return original.apply(this, args);
      };
      element.draw();
      count = 0;
      element.set(all);
      element.draw();
      owner.prototype[name] = original;
      return count;
    }, changes);
  const expectFresh = async () =>
    expect((await lab.screenshot()).differenceFrom(await lab.capture()).largest).toBeLessThanOrEqual(1);

  const whole = await clearsFor({ 'light.from': [1, 2, -1] });
  await expectFresh();
  expect(await clearsFor({ 'camera.eye': [9, 14, 20] })).toBe(whole - 1);
  await expectFresh();
  await lab.run((element) => element.draw());
  await other.run((element) => element.draw());
  await lab.run((element) => element.draw());
  await expectFresh();
  await lab.set({ culling: 'off' });
  expect(await clearsFor({ 'camera.eye': [9, 14, 21] })).toBe(whole);
});

test('a blended surface casts its shadow in a model that is drawn from lists', async ({ mount }) => {
  const model = walled([0, 0, -1]);
  model.object(model.shape(SQUARE), matte([1, 1, 1, 0.6], { alphaMode: 'BLEND' }), { translation: [0, 0, 1] });
  const lab = await mount({ ...CAPTURES_ONLY, size: [16, 16], model, state: { ...HEAD_ON, lod: 0, prepass: false } });
  expect((await passOf(lab, 'shadow')).primitives).toBe(60 * 200 + 2 + 2);
});

test('a diagnosis counts the instances that occlusion left, wherever the hidden ones are in the scene', async ({
  mount,
  backend,
}) => {
  test.skip(backend !== 'webgpu', 'Occlusion needs compute passes');
  const state = { ...HEAD_ON, lod: 0, prepass: true, 'multisample.count': 1, culling: 'occlusion' };
  const lab = await mount({ ...CAPTURES_ONLY, size: [64, 64], model: walled([0.5, 0, -3], [0, 0, 1]), state });
  const firstRound = () =>
    lab.run(async (element) => (await element.diagnose()).find(({ pass }) => pass === 'prepass').counts);
  const withHidden = await firstRound();
  // The wall, and the 60 rings in front of it.
  expect(withHidden.submitted).toBe(2 + 60 * 200);

  // The hidden rings now come after the others in the scene.
  await lab.load(walled([0, 0, 1], [0.5, 0, -3]));
  expect(await firstRound()).toEqual(withHidden);
});
