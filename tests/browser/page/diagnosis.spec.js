import { expect, test } from '../support/fixtures.js';

const TRIANGLE = `
@vertex fn place(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(f32(index & 1), f32(index >> 1), 0.5, 1);
}
@fragment fn paint() -> @location(0) vec4f { return vec4f(1); }`;
const CULLED_AND_CLEARED = `{
  // This comment stays.
  pipelines: { '<b>mine': { vertex: {}, primitive: { cullMode: 'front' }, fragment: {} } },
  passes: [
    { colorAttachments: [{ view: 'canvas' }], draws: [{ pipeline: '<b>mine', draw: [3] }] },
    { colorAttachments: [{ view: 'canvas' }], draws: [] },
  ],
}`;

test('a compact embed says unasked why nothing is drawn, and each fix edits the frame', async ({ mount }) => {
  const state = { shader: TRIANGLE, frame: CULLED_AND_CLEARED };
  const lab = await mount({ lesson: 'sandbox', controls: 'compact', size: [320], state });
  const funnel = lab.find('.hidden-draws .funnel');
  await expect(funnel).toContainText('they wind counter-clockwise');
  await expect(funnel).toContainText('<b>mine');
  await expect(funnel.getByRole('row', { name: 'culled' })).toContainText('−1');
  await funnel.getByRole('button', { name: 'Fix it' }).click();
  await expect(funnel).toContainText("passes[1].colorAttachments[0].loadOp is 'clear'");
  await funnel.getByRole('button', { name: 'Fix it' }).click();
  await expect(funnel).toHaveCount(0);
  const { frame } = await lab.get();
  expect(frame).toMatch(/This comment stays.*cullMode: .none.*loadOp: .load/s);
  expect(await lab.run(async (element) => (await element.diagnose()).map((draw) => draw.cause))).toEqual([null]);
});

test('a fix goes through the setting of a lesson, and is not offered without hints', async ({ mount }) => {
  const state = { 'depthStencil.depthCompare': 'greater', 'multisample.count': 1 };
  const lab = await mount({ lesson: 'descriptor', controls: 'compact', hints: 'off', size: [240], state });
  const funnel = lab.find('.hidden-draws .funnel');
  await expect(funnel).toContainText('is not greater than the clear value, 1');
  await expect(funnel.getByRole('button')).toHaveCount(0);
  await lab.attribute('hints', 'on');
  await funnel.getByRole('button', { name: 'Fix it' }).click();
  await expect(funnel).toHaveCount(0);
  expect((await lab.get())['depthStencil.depthCompare']).toBe('less');
});

test('the inspector has a funnel for each draw', async ({ mount }) => {
  const lab = await mount({ lesson: 'topology', controls: 'compact', panels: 'code', size: [320] });
  await lab.find('.all-draws > summary').click();
  const [{ counts }] = await lab.run((element) => element.diagnose());
  await expect(lab.find('.funnel')).toContainText('It reaches the picture.');
  await expect(lab.find('.funnel').getByRole('row', { name: 'Written' })).toContainText(
    counts.written.toLocaleString('en'),
  );
});
