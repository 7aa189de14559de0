// Dynamic resolution, in a page whose clock and animation frames the test controls. tests/motion.rs has the policy.
import { expect, mountIn, test } from '../support/fixtures.js';
import { expectSame } from '../support/picture.js';

const EXACT = [400, 300];
const QUARTER = [200, 150];
/** Quick to draw in software. */
const LIGHT = {
  ground: false,
  background: '#000000',
  shadows: false,
  prepass: false,
  mipmaps: false,
  'multisample.count': 1,
  view: 'baseColor',
};

/** Runs in the page, once the figure is ready. From then on, time passes only while a frame is drawn. */
function imitateWeakGpu(lab) {
  const canvas = lab.shadowRoot.querySelector('canvas[role]');
  const [frames, timers, realTimeout, realClear] = [new Map(), new Map(), setTimeout, clearTimeout];
  let [now, lastId] = [performance.now(), 1e9];
  const hold = (callbacks, callback) => (callbacks.set(++lastId, callback), lastId);
  const release = (callbacks) => [...callbacks].forEach(([id, callback]) => callbacks.delete(id) && callback(now));
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => hold(frames, callback);
  window.cancelAnimationFrame = (id) => frames.delete(id);
  // WebGL2 is polled with timers that have no delay.
  window.setTimeout = (callback, delay) => (delay ? hold(timers, callback) : realTimeout(callback));
  window.clearTimeout = (id) => timers.delete(id) || realClear(id);

  const size = () => [canvas.width, canvas.height];
  const finish = () => lab.finish().then(() => new Promise((resolve) => realTimeout(resolve)));
  window.weakGpu = {
    size,
    refresh: () => release(frames),
    /** `exactMs` is what a frame of the exact size costs. Gives the size of the last frame. */
    async animate(count, exactMs, beforeEach) {
      for (let frame = 0; frame < count; frame++) {
        beforeEach?.(canvas);
        release(frames);
        now += exactMs * (canvas.width / canvas.clientWidth) ** 2;
        await finish();
      }
      return size();
    },
    /** Gives the size of the picture, and the number of animation frames that are still asked for. */
    async rest() {
      // It waits a moment, then for an animation frame, and draws in the next.
      for (const callbacks of [timers, frames, frames]) {
        release(callbacks);
        await finish();
      }
      return [size(), frames.size];
    },
  };
}

test('motion that is too slow draws fewer pixels, and nothing else does', async ({ openPage, backend }) => {
  const page = await openPage();
  const lab = await mountIn(page, { backend, size: EXACT, state: LIGHT, lang: 'es' });
  const [exact, badge] = [await lab.screenshot(), lab.find('.reduced')];
  await lab.run(imitateWeakGpu);

  await test.step('a held key', async () => {
    const pressKeys = (count) => {
      const keys = ['+', '-'].map((key) => new KeyboardEvent('keydown', { key }));
      return window.weakGpu.animate(count, 100, (canvas) => canvas.dispatchEvent(keys.reverse()[0]));
    };
    expect(await page.evaluate(pressKeys, 6)).toEqual(QUARTER);
    await expect(badge).toBeVisible();
    await expect(badge).toHaveText(/^Resolución al 50\s% en movimiento$/);
    expect(await page.evaluate(() => window.weakGpu.rest())).toEqual([EXACT, 0]);
    await expect(badge).toBeHidden();
    expectSame(await lab.screenshot(), exact);
    // One press is no drag. A second one is, and starts at the size that was found.
    expect(await page.evaluate(pressKeys, 1)).toEqual(EXACT);
    expect(await page.evaluate(pressKeys, 1)).toEqual(QUARTER);
  });

  await test.step('what is read back', async () => {
    const picture = await lab.capture();
    expect([picture.width, picture.height]).toEqual(EXACT);
    expect((await lab.stats()).coveredPixels).toBe(picture.count((color) => color.some(Boolean)));
    expect(await lab.history(...[...picture.pixels()].findLast((at) => picture.at(...at).some(Boolean)))).not.toEqual(
      [],
    );
    expect(await lab.run((element) => (element.draw(), window.weakGpu.size()))).toEqual(EXACT);
  });

  await test.step('playback', async () => {
    const play = (count, exactMs) => page.evaluate((args) => window.weakGpu.animate(...args), [count, exactMs]);
    await lab.set({ playing: true });
    expect(await play(1, 100)).toEqual(QUARTER);
    await lab.set({ view: 'mipLevel' });
    expect(await play(1, 100)).toEqual(EXACT);
    await lab.set({ view: LIGHT.view });
    expect(await play(1, 100)).toEqual(QUARTER);
    await lab.set({ playing: false });
    expect(await play(1, 100)).toEqual(EXACT);
  });

  await test.step('frames do not pile up', async () => {
    await lab.set({ playing: true });
    // The GPU cannot report a frame while a script runs.
    const framesDrawn = await page.evaluate(() => {
      const countCalls = () => window.spy.calls.submit ?? window.spy.calls.drawArrays;
      return Array.from({ length: 5 }, () => {
        const before = countCalls();
        window.weakGpu.refresh();
        return countCalls() !== before;
      });
    });
    expect(framesDrawn).toEqual([true, true, false, false, false]);
  });
});
