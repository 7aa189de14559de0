import { scene } from '../../../bench/scenes.js';
import { CAPTURES_ONLY, expect, test } from '../support/fixtures.js';
import { CUBE, HEAD_ON, ModelWriter, matte } from '../support/models.js';
import { expectColor, expectDifferent, expectSame, toSrgb } from '../support/picture.js';

test('each setting changes the picture, and changing it back restores it', async ({ mount, backend }) => {
  test.skip(backend !== 'webgpu', 'page/agreement.spec.js shows that each setting does the same on WebGL2');
  const lab = await mount({ ...CAPTURES_ONLY, size: [192, 108] });
  const [defaults, schema, before] = [await lab.get(), await lab.schema(), await lab.capture()];
  const others = {
    time: [5],
    'camera.eye': [[-4, 3, 8]],
    'camera.target': [[1, 1, 0]],
    'camera.fov': [60],
    'light.from': [[1, 1, 0]],
    background: ['#000000'],
    'shadow.size': [1000],
    exposure: [2],
  };
  // `rows` changes the picture's size, so it cannot be compared.
  const invisible = [
    'rows',
    'playing',
    'prepass',
    'lod',
    ...Object.keys(schema).filter((key) => key.startsWith('culling')),
  ];
  for (const [key, { type, values }] of Object.entries(schema).filter(([name]) => !invisible.includes(name))) {
    for (const value of type === 'boolean' ? [!defaults[key]] : (values?.slice(1) ?? others[key])) {
      const picture = await lab.capture({ [key]: value });
      // Back faces of closed shapes are hidden anyway.
      if (key !== 'primitive.cullMode' || value !== 'none') expectDifferent(picture, before, `${key}: ${value}`);
    }
    expectSame(await lab.capture({ [key]: defaults[key] }), before);
  }
});

test('objects that share a mesh are one draw, whatever their factors', async ({ mount }) => {
  const model = new ModelWriter();
  const cube = model.shape(CUBE);
  // More materials than one row of the table holds.
  for (let i = 0; i < 400; i++) {
    model.object(cube, matte([i / 400, 0, 1]), {
      translation: [(i % 20) / 5 - 1.9, Math.floor(i / 20) / 5 - 1.9, 0],
      scale: [0.08, 0.08, 0.001],
    });
  }
  const lab = await mount({ size: [200, 200], state: { ...HEAD_ON, view: 'baseColor' }, model });
  const counts = { draws: 1, primitives: 400 * 12, pipelineSwitches: 1 };
  expect((await lab.stats()).passes).toMatchObject(
    ['shadow', 'prepass', 'forward'].map((name) => ({ name, ...counts })),
  );
  const picture = await lab.capture();
  for (const i of [0, 255, 256, 399])
    expectColor(picture.at(5 + 10 * (i % 20), 195 - 10 * Math.floor(i / 20)), [toSrgb(i / 400), 0, 255]);
});

test('a crowd takes one draw for each of its meshes', async ({ mount }) => {
  const lab = await mount({
    state: { ground: false, background: '#000000', lod: 0, culling: 'off' },
    model: { 'crowd.glb': scene('crowd-300') },
  });
  expect((await lab.stats()).passes.map((pass) => pass.draws)).toEqual([21, 21, 21]);
});

test('stats lists the passes that run, with times, and counts the memory asked for', async ({ mount }) => {
  const lab = await mount();
  const stats = await lab.stats();
  expect(stats.passes.map((pass) => pass.name)).toEqual(['shadow', 'prepass', 'forward', 'mipmap']);
  for (const pass of stats.passes) expect(pass.gpuMs).toEqual(expect.any(Number));
  // Two textures of 256 and two of 128 pixels.
  expect(stats.passes[3]).toMatchObject({ draws: 8 + 8 + 7 + 7, once: true });

  await lab.set({ 'shadow.size': 512 });
  expect((await lab.stats()).gpuBytes - stats.gpuBytes).toBe(2 * (512 ** 2 - 256 ** 2));
  await lab.set({ shadows: false, prepass: false, mipmaps: false });
  expect((await lab.stats()).passes.map((pass) => pass.name)).toEqual(['forward']);
});

test('a steady frame creates nothing on the device', async ({ mount }) => {
  const lab = await mount();
  const created = await lab.run(async (element) => {
    window.spy.calls = {};
    for (let i = 1; i <= 5; i++) {
      element.set({ time: i, exposure: i, 'camera.eye': [i, 3, 9], 'light.from': [i, 4, 1] });
      element.draw();
    }
    await element.finish();
    return Object.keys(window.spy.calls).filter((name) => name.startsWith('create') && name !== 'createCommandEncoder');
  });
  expect(created).toEqual([]);
});

test('a figure draws only while it plays and is on screen', async ({ mount }) => {
  const lab = await mount({ size: [64, 64] });
  const callsWhileWaiting = () =>
    lab.run(async (element) => {
      await new Promise((resolve) => setTimeout(resolve, 300));
      await element.finish();
      window.spy.calls = {};
      await new Promise((resolve) => setTimeout(resolve, 300));
      return window.spy.calls;
    });
  expect(await callsWhileWaiting()).toEqual({});

  await lab.set({ playing: true });
  await expect.poll(async () => (await lab.get()).time).toBeGreaterThan(0.1);
  expect(await lab.run((element) => element.events)).toEqual([{ type: 'change', keys: ['playing'] }]);

  await lab.run((element) => (element.style.marginTop = '5000px'));
  await expect.poll(callsWhileWaiting).toEqual({});
});
