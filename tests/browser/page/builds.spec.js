import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { inRoot } from '../../../scripts/lib/run.js';
import { serve } from '../../../scripts/lib/serve.js';
import { Lab, POLICY, expect, mountIn, test } from '../support/fixtures.js';
import { HEAD_ON, SQUARE, basisTexture, ktx2, matte, single } from '../support/models.js';
import { expectColor } from '../support/picture.js';

const SMALL = { viewport: { width: 360, height: 640 } };
const red = single(SQUARE, matte([1, 0, 0]));
const labOf = async (page) => new Lab(page, await page.locator('pipeline-lab').elementHandle());

async function expectToLoadAModel(lab) {
  await lab.load(
    single(SQUARE, (it) => matte([1, 0, 0], { pbr: { baseColorTexture: basisTexture(it, ktx2('uastc')) } })),
  );
  // From above the top left quarter of the image.
  const camera = { 'camera.eye': [-0.5, 0.5, 1], 'camera.target': [-0.5, 0.5, 0] };
  const picture = await lab.capture({ ...HEAD_ON, ...camera, view: 'baseColor', shadows: false });
  expectColor(picture.at(picture.width / 2, picture.height / 2), [200, 0, 0], 3);
}

let source;
test.beforeAll(async () => (source = await serve({ '/': inRoot() }, { headers: POLICY })));
test.afterAll(() => source.close());

for (const build of ['dist', 'wasm-pack']) {
  test(`index.html of the ${build} build runs on both back ends`, async ({ openPage }) => {
    const lab = await labOf(
      await openPage({ url: `${source.url}/${build === 'dist' ? 'dist/' : ''}index.html`, ...SMALL }),
    );
    await expect(lab.page.locator('article lab-set button').first()).toBeVisible();
    for (const backend of ['webgpu', 'webgl2']) {
      await lab.attribute('backend', backend);
      await expectToLoadAModel(lab);
      expect(await lab.run((element) => element.backend)).toBe(backend);
    }
  });
}

test('embed.html takes attributes from its parameters, and the state from its fragment', async ({ openPage, site }) => {
  const url = `${site.url}/embed.html?controls=none&backend=webgl2&state={"exposure":2}#state=${encodeURIComponent('{"shadows":false}')}`;
  const lab = await labOf(await openPage({ url, viewport: { width: 120, height: 90 } }));
  expect(await lab.capture()).toMatchObject({ width: 120, height: 90 });
  expect(await lab.run((element) => [element.backend, element.get().shadows, element.get().exposure])).toEqual([
    'webgl2',
    false,
    2,
  ]);
});

for (const [name, response, words] of [
  ['no build', { status: 404 }, /no build in pkg\/.*wasm-pack build --target web/],
  ['a build for bundlers', { body: 'import * as wasm from "./pipeline_lab_bg.wasm";' }, /not for the web target/],
  ['a build for Node.js', { body: 'exports.Figure = class {};' }, /not for the web target/],
  ['a build with no modules', { body: 'let wasm_bindgen;' }, /not for the web target/],
]) {
  test(`with ${name} in pkg/, the page says what to do`, async ({ openPage }) => {
    const before = (page) =>
      page.route('**/pkg/pipeline_lab.js', (route) => route.fulfill({ contentType: 'text/javascript', ...response }));
    const page = await openPage({ url: `${source.url}/index.html`, before });
    await expect(page.locator('.error')).toHaveText(words);
    page.complaints = page.complaints.filter((text) => !/module script|WebAssembly/.test(text));
  });
}

test('a page that is opened from a file says what to do', async ({ page }) => {
  for (const path of ['index.html', 'dist/index.html']) {
    await page.goto(pathToFileURL(inRoot(path)).href);
    await expect(page.getByRole('alert')).toContainText('npm start');
  }
});

for (const [backend, withModel] of [
  ['webgpu', false],
  ['webgpu', true],
  ['webgl2', false],
]) {
  test(`the first frame on ${backend}${withModel ? ' with a model' : ''} fetches only the wasm that it needs`, async ({
    openPage,
    site,
  }) => {
    const paths = new Set();
    const before = (page) => page.context().on('request', (request) => paths.add(new URL(request.url()).pathname));
    const url = `${site.url}/embed.html?controls=compact&backend=${backend}${withModel ? `&src=${site.put('red.glb', red.glb())}` : ''}`;
    await (await labOf(await openPage({ url, before, ...SMALL }))).ready();

    const ours = [...paths].filter((path) => !path.startsWith('/files/'));
    const gzipped = (path) => gzipSync(readFileSync(inRoot('dist', path)), { level: 9 }).length;
    // docs/performance.md quotes these.
    console.log(
      `${Math.round(ours.reduce((sum, path) => sum + gzipped(path), 0) / 1000)} KB, gzipped: ${ours.join(' ')}`,
    );
    const roles = ours.filter((path) => path.endsWith('.wasm')).map((path) => path.match(/\w+/)[0]);
    expect(roles.sort()).toEqual(withModel ? ['import', backend] : [backend]);
  });
}

test('a model and then other lessons all use the first device and the first renderer', async ({ openPage }) => {
  const page = await openPage();
  const lab = await mountIn(page, { size: [16, 16], model: red });
  for (const lesson of ['culling', 'descriptor']) await lab.attribute('lesson', lesson).then(() => lab.inspect());
  expect(await page.evaluate(() => [window.spy.devices.length, window.spy.memories.length])).toEqual([1, 1]);
});
