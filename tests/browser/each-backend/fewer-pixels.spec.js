// What `overview` saves on an ordinary model: samples away from it, and shadow texels that the screen cannot show.
import { CAPTURES_ONLY, expect, test } from '../support/fixtures.js';
import { CUBE, HEAD_ON, SQUARE, matte, single } from '../support/models.js';

/** Keeps the width of each multisampled texture or renderbuffer that is made from now on. */
function watchSamples() {
  const widths = (window.multisampledWidths = []);
  const [{ createTexture }, { renderbufferStorageMultisample }] = [
    GPUDevice.prototype,
    WebGL2RenderingContext.prototype,
  ];
  GPUDevice.prototype.createTexture = function (descriptor) {
    if (descriptor.sampleCount > 1) widths.push(descriptor.size.width);
    return createTexture.call(this, descriptor);
  };
  WebGL2RenderingContext.prototype.renderbufferStorageMultisample = function (...args) {
    widths.push(args[3]);
    return renderbufferStorageMultisample.apply(this, args);
  };
  window.stopWatching = () => {
    Object.assign(GPUDevice.prototype, { createTexture });
    Object.assign(WebGL2RenderingContext.prototype, { renderbufferStorageMultisample });
  };
}

test('in motion, only the rectangle of a model has four samples, and the picture is the same', async ({ mount }) => {
  const model = single(CUBE, matte([1, 0.2, 0.1]), { scale: [0.6, 0.6, 0.6] });
  model.object(model.shape(SQUARE), matte([0, 0, 1, 0.5], { alphaMode: 'BLEND' }), { translation: [0, 0, 1] });
  const view = { 'camera.eye': [0, 0, 9], 'camera.target': [0, 0, 0], 'camera.fov': 45 };
  const lab = await mount({ size: [512, 256], state: { ...view, ground: false }, model });
  await lab.run(watchSamples);
  const move = (changes) =>
    lab.run(async (lab, changes) => {
      window.multisampledWidths.length = 0;
      await lab.set(changes);
      for (let frame = 0; frame < 200 && !window.multisampledWidths.some((width) => width < 512); frame++) {
        lab.draw();
        await lab.finish();
      }
      return window.multisampledWidths.at(-1);
    }, changes);
  const expectWholePicture = async () => {
    const [shown, whole] = [await lab.screenshot(), await lab.capture()];
    // An edge that runs exactly through a sample may round to its other side.
    const differs = (color, x, y) => color.some((byte, i) => Math.abs(byte - whole.at(x, y)[i]) > 2);
    expect(shown.count(differs)).toBeLessThan(20);
  };

  // The square is 2 wide and 8 away, which is 2 / 8 / tan(22.5°) * 128 = 77 pixels.
  const width = await move({});
  expect(width).toBeGreaterThanOrEqual(77);
  expect(width).toBeLessThanOrEqual(77 + 40);
  await expectWholePicture();

  await move({ background: '#336699' });
  await expectWholePicture();
  await move({ background: null });

  // The crop follows the model over the picture's edge, and a shadow reaches out of it.
  await lab.set({ 'camera.target': [7.5, 0, 0] });
  await expectWholePicture();
  const overGround = { 'camera.eye': [3, 4, 8], 'camera.target': [-2, -1, 0], 'light.from': [1, 0.6, 0], ground: true };
  expect(await move({ ...overGround, prepass: false })).toBeLessThan(200);
  await expectWholePicture();

  // From inside the model's box there is nothing to leave out.
  await lab.set({ 'camera.eye': [0.8, 0.8, 0.8], 'camera.target': [0, 0, 0] });
  await expectWholePicture();
  await lab.run(() => window.stopWatching());
});

test('a model far away uses only a part of the shadow map, and all of it from near by or when asked', async ({
  mount,
}) => {
  const state = { ...HEAD_ON, 'shadow.size': 2048, 'light.from': [0, 0, 1], ground: true };
  const lab = await mount({ state, model: single(CUBE), ...CAPTURES_ONLY });
  const shareUsed = async (changes) => {
    await lab.set(changes);
    return lab.run(async (lab) => {
      const { width, data } = await lab.attachment('shadow', 'depth');
      const middleRow = new Uint32Array(data.buffer, 2 * width * width, width);
      return middleRow.filter((texel) => texel !== middleRow[0]).length / width;
    });
  };
  // The least that is used is 768 texels, and the sun's box has a border of 3%.
  expect(await shareUsed({ 'camera.eye': [0, 0, 6] })).toBeCloseTo(768 / 2048 / 1.03, 1);
  expect(await shareUsed({ 'camera.eye': [0, 0, 1.02] })).toBeGreaterThan(0.9);
  expect(await shareUsed({ 'camera.eye': [0, 0, 6], lod: 0 })).toBeGreaterThan(0.9);
  expect(await shareUsed({ lod: 0.5, 'shadow.size': 1024 })).toBeGreaterThan(0.9);

  const exact = await lab.capture({
    lod: 0,
    'shadow.size': 2048,
    'camera.eye': [3, 3, 3],
    'light.from': [-1, 1, 0.3],
    'camera.fov': 60,
  });
  expect((await lab.capture({ lod: 0.5 })).differenceFrom(exact).mean).toBeLessThan(0.3);
});
