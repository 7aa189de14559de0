// Frames a second on the course's first page, in playback and in a drag: with every frame exact, and as the figure
// paces itself. With --software, the CPU stands in for a weak GPU.
// Usage: npm run bench -- motion [--software] [--scale DEVICE_PIXEL_RATIO] [--seconds SECONDS]
import { parseArgs } from 'node:util';
import { benchPage, printTable } from './page.js';

/** @import { PipelineLab } from '../www/element/api.js' */

const { values: options } = parseArgs({
  options: {
    software: { type: 'boolean' },
    scale: { type: 'string', default: '2' },
    seconds: { type: 'string', default: '3' },
  },
});

/**
 * Runs in the page. It moves until the size has had time to settle, and then counts frames.
 * @param {PipelineLab} lab
 * @param {{ isDrag: boolean, isExact: boolean, ms: number }} run
 */
async function countFrames(lab, { isDrag, isExact, ms }) {
  const canvas = /** @type {HTMLCanvasElement} */ (lab.shadowRoot?.querySelector('canvas[role]'));
  // Every frame that reaches the canvas goes through one of these.
  const [owner, name] =
    lab.backend === 'webgpu'
      ? [Object(canvas.getContext('webgpu')), 'getCurrentTexture']
      : [Object(canvas.getContext('bitmaprenderer')), 'transferFromImageBitmap'];
  let frames = 0;
  owner[name] = (/** @type {unknown[]} */ ...args) => (frames++, Object.getPrototypeOf(owner)[name].apply(owner, args));

  /** @type {Promise<void>[]} */
  const inFlight = [];
  /** @param {number} count It goes on for that many frames, and for at least `ms`. */
  async function move(count) {
    const [start, first] = [performance.now(), frames];
    // It stops just after a frame, so that no frame is counted in part.
    for (let seen = frames; frames === seen || frames < first + count || performance.now() < start + ms;) {
      seen = frames;
      await new Promise(requestAnimationFrame);
      if (isDrag) canvas.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowLeft' }));
      if (!isExact) continue;
      lab.draw();
      // Two frames may be under way, as when the figure paces itself.
      if (inFlight.push(lab.finish()) > 1) await inFlight.shift();
    }
    return {
      rate: (1000 * (frames - first)) / (performance.now() - start),
      size: `${canvas.width} × ${canvas.height}`,
    };
  }
  await lab.set({ playing: !isDrag });
  await move(isExact ? 3 : 12);
  const result = await move(6);
  await lab.set({ playing: false });
  await lab.finish();
  return result;
}

const rows = [];
for (const backend of ['webgpu', 'webgl2']) {
  const screen = { viewport: { width: 1366, height: 768 }, deviceScaleFactor: Number(options.scale) };
  const { page, url, close } = await benchPage({ software: options.software, screen });
  await page.goto(url);
  const figure = page.locator('pipeline-lab');
  await figure.evaluate(
    (/** @type {PipelineLab} */ lab, name) => (lab.setAttribute('backend', name), lab.ready),
    backend,
  );
  const ms = 1000 * Number(options.seconds);
  const exact = await figure.evaluate(countFrames, { isDrag: true, isExact: true, ms });
  for (const isDrag of [false, true]) {
    const paced = await figure.evaluate(countFrames, { isDrag, isExact: false, ms });
    const cells = [exact, paced].flatMap(({ size, rate }) => [size, rate.toFixed(1)]);
    rows.push([backend, isDrag ? 'drag' : 'playback', ...cells, `${(paced.rate / exact.rate).toFixed(1)}×`]);
  }
  await close();
}
printTable(['Back end', 'Motion', 'Exact size', 'Frames a second', 'Size in motion', 'Frames a second', 'Gain'], rows);
