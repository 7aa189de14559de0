// `check()` and `capture({ width, height })`.
import { CAPTURES_ONLY, expect, test } from '../support/fixtures.js';
import { stripes } from '../support/tasks.js';

test.beforeEach(({ sharedPage }) => sharedPage.evaluate(() => localStorage.clear()));

test('check() gives the share of pixels that differ, and passes any route to the target', async ({ mount }) => {
  const task = JSON.stringify({ goal: { shader: stripes('x < 240') }, editable: ['shader'] });
  const state = { shader: stripes('x < 120'), attachments: 'first' };
  const lab = await mount({ lesson: 'stages', state, task, size: [37, 90], ...CAPTURES_ONLY });
  // The pictures are 480 pixels wide, whatever the canvas is.
  expect(await lab.check()).toEqual({ passed: false, share: 0.25, unmet: [] });
  await lab.set({ shader: stripes('!(2 * x >= 480)') });
  expect(await lab.check()).toEqual({ passed: true, share: 0, unmet: [] });

  // The last good picture is the target, and must count for nothing.
  await lab.set({ shader: 'fn' });
  expect(await lab.check()).toEqual({ passed: false, share: 1, unmet: [], problem: expect.stringContaining('Line 1') });
  await expect(lab.set({ attachments: 'second' })).rejects.toThrow('"attachments" cannot be changed');
});

test('check() names the limits that are not met', async ({ mount }) => {
  const task = JSON.stringify({ editable: ['prepass'], atMost: { overdraw: 1.05, draws: 1000 } });
  const state = { prepass: false, layers: 3, shaderWeight: 0 };
  const lab = await mount({ lesson: 'prepass', state, task, size: [32, 32], ...CAPTURES_ONLY });
  expect(await lab.check()).toEqual({ passed: false, share: 0, unmet: ['overdraw'] });
  await lab.set({ prepass: true });
  expect(await lab.check()).toMatchObject({ passed: true, unmet: [] });
});

test("a capture of a given size does not depend on the canvas's, and leaves the figure as it was", async ({
  mount,
}) => {
  const captured = (lab, size) =>
    lab.run(async (element, wanted) => {
      const { width, height, data } = await element.capture(wanted);
      return { width, height, data: new Uint8Array(data.buffer).toBase64() };
    }, size);
  for (const lesson of ['culling', 'sandbox']) {
    const wide = await mount({ lesson, size: [64, 36], ...CAPTURES_ONLY });
    const tall = await mount({ lesson, size: [30, 50], ...CAPTURES_ONLY });
    const before = [await tall.get(), await captured(tall)];
    expect(await captured(tall, { width: 64, height: 36 })).toEqual(await captured(wide));
    expect([await tall.get(), await captured(tall)]).toEqual(before);
    expect(await tall.run((element) => element.events)).toEqual([]);
    await expect(captured(tall, { width: 0, height: 1.5 })).rejects.toThrow('"width"');
  }
});
