// Every download has the same retries, says when it stalls, and never mixes two builds.
import { readFileSync, readdirSync } from 'node:fs';
import { inRoot } from '../../../scripts/lib/run.js';
import { Lab, expect, mountIn, test } from '../support/fixtures.js';
import { RED_SHADER } from '../support/hosts.js';
import { HEAD_ON, SQUARE, matte, single, solid } from '../support/models.js';
import { expectColor } from '../support/picture.js';

const ORANGE = [200, 60, 20];
const FLAT = { ...HEAD_ON, view: 'baseColor', shadows: false };
const textured = (image = solid(...ORANGE)) =>
  single(SQUARE, (it) => matte([1, 1, 1], { pbr: { baseColorTexture: it.texture(image) } }));
const middleOf = async (lab) => (await lab.capture()).at(16, 16);

test('each part of the figure is fetched again after a 503', async ({ openPage, site }) => {
  const page = await openPage({ url: 'about:blank' });
  const failed = new Set();
  await page.context().route(/-[0-9a-f]{10}\.|\/files\//, (route) => {
    const url = route.request().url().split('?')[0];
    if (failed.has(url)) return route.continue();
    failed.add(url);
    return route.fulfill({ status: 503 });
  });
  await page.goto(site.blank);
  const src = site.put('retried.glb', textured().glb());
  expectColor(await middleOf(await mountIn(page, { src, size: [32, 32], state: FLAT })), ORANGE);
  const lab = await mountIn(page, {
    lesson: 'stages',
    lang: 'es',
    controls: 'shader',
    size: [300],
    state: { shader: RED_SHADER },
  });
  expectColor(await middleOf(lab), [255, 0, 0]);
  await expect(lab.find('.cm-content')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Deshacer' })).toBeVisible();
  const names = [...failed].map((url) => url.split('/').at(-1).replace(/-\w+/, ''));
  expect(names).toEqual(
    expect.arrayContaining([
      'webgpu.js',
      'webgpu.wasm',
      'worker.js',
      'import.wasm',
      'shaders.wasm',
      'es.json',
      'panels.js',
      'codemirror.js',
      'retried.glb',
    ]),
  );
});

test('a language that fails to load leaves English, says why, and can be tried again', async ({ openPage }) => {
  let isDown = true;
  const before = (page) =>
    page.route('**/es-*.json', (route) => (isDown ? route.fulfill({ status: 500 }) : route.continue()));
  const lab = await mountIn(await openPage({ before }), { lang: 'es', controls: 'shadows', size: [400] });
  await expect(lab.find('.notice')).toContainText('The server answered 500');
  await expect(lab.find('.row')).toHaveText('Shadows');
  await expect(lab.set({ shadows: 1 })).rejects.toThrow('must be');
  isDown = false;
  await lab.find('.notice').getByRole('button', { name: 'Try again' }).click();
  await expect(lab.find('.row')).toHaveText('Sombras');
  await expect(lab.find('.notice')).toHaveCount(0);
});

test('a download that hangs holds up nothing else, and is named', async ({ openPage }) => {
  const hung = [];
  const before = (page) => page.context().route(/\/ko-\w+\.json|hanging\.glb/, (route) => hung.push(route));
  const page = await openPage({ before });
  const lab = await mountIn(page, { lang: 'ko', lesson: 'culling', controls: 'camera.fov', size: [400] });
  await lab.attribute('lesson', 'overview');
  await lab.load(textured());
  await expect(lab.find('.notice')).toContainText(/ko-\w+\.json has stalled/);
  await hung.pop().continue();
  await expect(lab.find('.notice')).toHaveCount(0);
  await lab.attribute('lang', 'en');
  await lab.attribute('src', '/files/hanging.glb');
  await expect(lab.find('.messages')).toContainText('hanging.glb has stalled');
});

test('offline, a textured model comes back after its figure has slept', async ({ openPage }) => {
  const page = await openPage();
  const lab = await mountIn(page, { size: [32, 32], state: FLAT, model: textured() });
  await lab.finish();
  await page.context().route('**', (route) => route.abort());
  await lab.run((element) => (element.style.marginTop = '5000px'));
  await expect(lab.find('.still')).toHaveCount(1);
  await lab.run((element) => (element.style.marginTop = ''));
  await expect(lab.find('.still')).toHaveCount(0);
  expectColor(await middleOf(lab), ORANGE);
});

test("a texture's 503 is named as such, and trying again brings the texture", async ({ openPage, site }) => {
  let isDown = true;
  const before = (page) =>
    page.context().route('**/skin.png', (route) => (isDown ? route.fulfill({ status: 503 }) : route.continue()));
  const model = textured();
  model.json.images = [{ uri: 'skin.png' }];
  site.put('skin.png', solid(...ORANGE));
  const lab = await mountIn(await openPage({ before }), { size: [400, 400], state: FLAT });
  const { notices } = await lab.load(site.put('apart.glb', model.glb()));
  expect(notices).toEqual([expect.stringMatching(/"skin.png" could not be downloaded.*answered 503/)]);
  isDown = false;
  await lab.find('.notice').getByRole('button', { name: 'Try again' }).click();
  await expect(lab.find('.notice')).toHaveCount(0);
  expectColor((await lab.capture()).at(200, 200), ORANGE);
});

test("every part that a page fetches has the build's hash in its URL", async ({ openPage, site }) => {
  const [, hash] = readFileSync(inRoot('dist/index.html'), 'utf8').match(/pipeline-lab\.js\?(\w{10})"/);
  const parts = readdirSync(inRoot('dist')).filter((name) => /\.(js|wasm|json)$/.test(name));
  expect(parts.filter((name) => !name.includes(hash))).toEqual(['grade.js', 'pipeline-lab.js']);

  const urls = [];
  const before = (page) => page.context().on('request', (request) => urls.push(request.url()));
  const url = `${site.url}/index.html?lesson=stages&lang=ko`;
  const page = await openPage({ url, before, viewport: { width: 360, height: 640 } });
  await new Lab(page, await page.locator('pipeline-lab').elementHandle()).load(textured());
  expect(urls.filter((it) => !it.includes(hash))).toEqual([url]);
});

for (const [part, words] of [
  ['webgpu', /whole dist folder/],
  ['worker', /worker did not start/],
  ['import', /whole dist folder/],
]) {
  test(`a cached element whose ${part} is gone says so, and fetches itself afresh for the reload`, async ({
    openPage,
  }) => {
    const fetched = [];
    const before = async (page) => {
      await page.context().route(new RegExp(`/${part}-\\w+\\.`), (route) => route.fulfill({ status: 404 }));
      page.on(
        'request',
        (request) => request.url().endsWith('/pipeline-lab.js') && fetched.push(request.resourceType()),
      );
    };
    const lab = await mountIn(await openPage({ before }), { lesson: 'culling', size: [16, 16], wait: false });
    await expect(lab.load(textured())).rejects.toThrow(words);
    await expect.poll(() => fetched).toContain('fetch');
  });
}

test("without naga, a lesson's own shader runs under a notice, and trying again brings its diagram", async ({
  openPage,
}) => {
  const before = (page) => page.context().route('**/shaders-*.wasm', (route) => route.fulfill({ status: 404 }));
  const page = await openPage({ before });
  const lab = await mountIn(page, { lesson: 'stages', size: [400, 300] });
  await expect(lab.find('.notice')).toContainText('answered 404');
  await page.context().unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).click();
  expect(await lab.run(async (element) => (await element.reflect()).map(({ stage }) => stage).sort())).toEqual([
    'fragment',
    'vertex',
  ]);
});

test("compare's second picture follows the first once it has been tried again", async ({ openPage }) => {
  const before = (page) => page.route('**/webgl2-*.wasm', (route) => route.fulfill({ status: 404 }));
  const page = await openPage({ before });
  const lab = await mountIn(page, { lesson: 'compare', state: { subject: 'interpolation' }, size: [200, 60] });
  await expect(lab.run((element) => element.measure('difference'))).rejects.toThrow('answered 404');
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).dispatchEvent('click');
  await lab.set({ 'camera.eye': [1, 2, 3] });
  await expect
    .poll(() => page.locator('#twin').evaluate((twin) => twin.ready.then(() => twin.get()['camera.eye'])))
    .toEqual([1, 2, 3]);
});
