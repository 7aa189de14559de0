// Firefox and WebKit draw what Chromium draws, in every lesson.
import { inRoot } from '../../../scripts/lib/run.js';
import { OTHER_BROWSERS, isInstalled, openIn } from '../../../scripts/lib/other-browsers.js';
import { serve } from '../../../scripts/lib/serve.js';
import { LESSONS, POLICY, expect, test } from '../support/fixtures.js';
import { RED_SHADER } from '../support/hosts.js';
import { LIGHT_STATES } from '../support/light-states.js';
import { HEAD_ON, NEAREST, SQUARE, matte, single } from '../support/models.js';
import { Picture, expectColor } from '../support/picture.js';

const WIDE = [160, 90];
const TEXELS = [
  [200, 30, 30],
  [30, 200, 30],
  [30, 30, 200],
  [128, 128, 128],
];

const FIGURES = [
  { size: [64, 64], src: '/files/textured.glb', state: { ...HEAD_ON, view: 'baseColor', shadows: false } },
  { size: WIDE, lesson: 'stages', state: { shader: RED_SHADER, attachments: 'first' } },
  ...LESSONS.map((lesson) => ({ size: WIDE, lesson, state: LIGHT_STATES[lesson] ?? {} })),
];

/** `open` shows a URL in a browser. Gives what support/tour.js found there. */
async function tour(site, backend, open) {
  const png = Picture.of(2, 2, (x, y) => TEXELS[2 * y + x]).png();
  const material = (model) => matte([1, 1, 1], { pbr: { baseColorTexture: model.texture(png, NEAREST) } });
  site.put('textured.glb', single(SQUARE, material).glb());
  site.put('tour.json', JSON.stringify(FIGURES.map((figure) => ({ backend, ...figure }))));

  const { promise: posted, resolve, reject } = Promise.withResolvers();
  let place = 'its start';
  const silence = setTimeout(() => reject(new Error(`The browser fell silent at ${place}`)), 60_000);
  const onPost = (text) => {
    const { isAt, ...result } = JSON.parse(text);
    if (!isAt) return resolve(result);
    place = isAt;
    silence.refresh();
  };
  const folders = { '/files/': site.folder, '/support/': inRoot('tests/browser/support'), '/': inRoot('dist') };
  const server = await serve(folders, { headers: POLICY, onPost });
  const browser = await open(`${server.url.replace('localhost', '127.0.0.1')}/support/tour.html`);
  try {
    const crashed = browser.ended.then((printed) => Promise.reject(new Error(`The browser ended:\n${printed}`)));
    const { figures, complaints } = await Promise.race([posted, crashed]);
    expect(complaints).toEqual([]);
    return figures.map(({ onCanvas, inCapture, ...rest }, index) => {
      const picture = (text) => new Picture(FIGURES[index].size[0], Buffer.from(text, 'base64'));
      return { ...rest, onCanvas: picture(onCanvas), inCapture: picture(inCapture) };
    });
  } finally {
    clearTimeout(silence);
    await browser.close();
    server.close();
  }
}

/** Both tests compare with it. */
let inChromium;

for (const name of Object.keys(OTHER_BROWSERS)) {
  test(`${name} draws a textured model, a reader's shader and every lesson`, async ({ site, browser }) => {
    test.skip(!isInstalled(name), `${name} is not installed`);
    test.setTimeout(500_000);
    const figures = await tour(site, 'auto', (url) => openIn(name, url));

    const [model, shader] = figures.map(({ onCanvas }) => onCanvas);
    TEXELS.forEach((texel, index) => expectColor(model.at(24 + 16 * (index % 2), 24 + 16 * (index >> 1)), texel));
    expectColor(shader.at(2, 2), [255, 0, 0]);

    inChromium ??= await tour(site, 'webgl2', async (url) => {
      const page = await browser.newPage();
      await page.goto(url);
      return { ended: new Promise((resolve) => page.on('crash', resolve)), close: () => page.close() };
    });
    figures.forEach(({ problems, onCanvas, inCapture }, index) => {
      const { lesson = 'model' } = FIGURES[index];
      expect(problems, lesson).toEqual([]);
      expect(onCanvas.differenceFrom(inCapture).largest, lesson).toBeLessThanOrEqual(1);
      // Their rasterisers place samples differently, which shows in a picture that is all edges.
      expect.soft(onCanvas.differenceFrom(inChromium[index].onCanvas).mean, lesson).toBeLessThan(4);
    });
  });
}
