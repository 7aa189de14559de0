// Draws every model of a folder on both back ends, and compares it with three.js. docs/models.md has the method.
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium as playwright } from '@playwright/test';
import { buildSync } from 'esbuild';
import { SOFTWARE_FLAGS, lightChromium } from '../../scripts/lib/browser.js';
import { fail, inRoot } from '../../scripts/lib/run.js';
import { serve } from '../../scripts/lib/serve.js';
import { CAPTURES_ONLY, mountIn } from '../browser/support/fixtures.js';
import { controlPace } from '../browser/support/pace.js';
import { Picture } from '../browser/support/picture.js';

const SIZE = 128;
/** In 255, for any channel. Each side makes its own mips, and its own tangents where a file has none. */
const TOLERANCE = { baseColor: 12, normals: 24 };
/** Of the pixels that either picture covers. */
const MAX_SHARE = 0.02;
/** Each draws on one thread for much of the time. */
const BROWSERS = 2;
const PLAIN = {
  lod: 0,
  ground: false,
  shadows: false,
  prepass: false,
  background: '#000000',
  'multisample.count': 1,
  'camera.fov': 45,
};

const { values: options, positionals } = parseArgs({ allowPositionals: true, options: { shots: { type: 'string' } } });
if (positionals.length !== 1 || !existsSync(positionals[0]))
  fail('Name one folder of models: npm run conformance -- DIR');
const folder = resolve(positionals[0]);
const manifest = join(folder, 'manifest.json');
const models = existsSync(manifest)
  ? JSON.parse(readFileSync(manifest, 'utf8'))
  : readdirSync(folder, { recursive: true })
      .filter((file) => /\.(glb|gltf)$/i.test(file))
      .sort()
      .map((file) => ({ file, loadable: true }));
if (!models.length) fail(`There is no .glb or .gltf in ${folder}.`);

/** An edge may fall a pixel away, so a pixel counts as wrong only if nothing around it in the other picture is like it. */
function shareWrong(ours, theirs, view) {
  const around = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y]));
  const inside = (at) => Math.min(Math.max(at, 0), SIZE - 1);
  const hasLike = (picture, [x, y], color) =>
    around.some(([dx, dy]) =>
      picture.at(inside(x + dx), inside(y + dy)).every((channel, i) => Math.abs(channel - color[i]) <= TOLERANCE[view]),
    );
  const isCompared = ([x, y]) =>
    view === 'baseColor' || around.every(([dx, dy]) => theirs.data[(inside(y + dy) * SIZE + inside(x + dx)) * 4 + 3]);
  const covered = [...ours.pixels()].filter(
    (at) => isCompared(at) && [ours, theirs].some((picture) => picture.at(...at).some(Boolean)),
  );
  const wrong = covered.filter((at) => !hasLike(ours, at, theirs.at(...at)) || !hasLike(theirs, at, ours.at(...at)));
  return wrong.length / Math.max(covered.length, 1);
}

async function faultsOf({ file, loadable, eye }, { page, labs }) {
  const url = `/models/${file.split(/[\\/]/).map(encodeURIComponent).join('/')}`;
  const faults = [];
  let reference;
  for (const [backend, lab] of Object.entries(labs)) {
    const refusal = await lab.load(url).then(
      () => undefined,
      (error) => error.message.split('\n')[0],
    );
    if (refusal && loadable) faults.push(`${backend} refused it: ${refusal}`);
    if (!refusal && loadable === false) faults.push(`${backend} loaded it, and should not`);
    if (refusal || loadable === false) continue;
    if (eye) await lab.set({ 'camera.eye': eye, 'camera.target': [0, 0, 0] });
    reference ??= await page.evaluate((job) => window.reference(job), { url, settings: await lab.get(), size: SIZE });
    for (const view of Object.keys(TOLERANCE)) {
      const [ours, theirs] = [await lab.capture({ view }), new Picture(SIZE, Buffer.from(reference[view], 'base64'))];
      const share = shareWrong(ours, theirs, view);
      if (share > MAX_SHARE) faults.push(`${backend} ${view}: ${(share * 100).toFixed(1)}% of its pixels differ`);
      if (!options.shots) continue;
      const both = Picture.of(2 * SIZE, SIZE, (x, y) => (x < SIZE ? ours : theirs).at(x % SIZE, y));
      mkdirSync(options.shots, { recursive: true });
      writeFileSync(join(options.shots, `${file.replace(/[\\/]/g, '-')}-${backend}-${view}.png`), both.png());
    }
  }
  return faults;
}

const server = await serve({
  '/models/': folder,
  '/draco/': inRoot('node_modules/three/examples/jsm/libs/draco/gltf'),
  '/support/': inRoot('tests/browser/support'),
  '/': inRoot('dist'),
});
const { outputFiles } = buildSync({
  entryPoints: [inRoot('tests/conformance/reference.js')],
  bundle: true,
  format: 'esm',
  write: false,
});

let failed = 0;
/** @param {Iterable<object>} queue The browsers share it, and each takes the next model when it is free. */
async function checkInBrowser(queue) {
  const browser = await playwright.launch({ ...lightChromium(), args: SOFTWARE_FLAGS });
  const page = await browser.newPage({ reducedMotion: 'reduce' });
  await page.addInitScript(controlPace);
  await page.goto(`${server.url}/support/blank.html`);
  await page.addScriptTag({ content: outputFiles[0].text, type: 'module' });
  const labs = {};
  for (const backend of ['webgpu', 'webgl2'])
    labs[backend] = await mountIn(page, { ...CAPTURES_ONLY, backend, size: [SIZE, SIZE], state: PLAIN });

  for (const model of queue) {
    const faults = await faultsOf(model, { page, labs }).catch((error) => [error.message.split('\n')[0]]);
    if (faults.length) console.log(`${model.file}\n${faults.map((fault) => `  ${fault}`).join('\n')}`);
    failed += Math.sign(faults.length);
  }
  await browser.close();
}

await Promise.all(Array(BROWSERS).fill(models.values()).map(checkInBrowser));
server.close();
console.log(`${models.length - failed} of ${models.length} models conform on both back ends.`);
process.exitCode = failed ? 1 : 0;
