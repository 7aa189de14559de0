// Draws each scene in each engine, in a fresh browser, and prints Markdown tables. docs/performance.md has the options.
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium as playwright } from '@playwright/test';
import { GPU_FLAGS, SOFTWARE_FLAGS, chromium } from '../scripts/lib/browser.js';
import { fail, inRoot } from '../scripts/lib/run.js';
import { median, modelUrl, serveIsolated } from './page.js';
import { EMPTY, OURS, printRatios } from './ratios.js';
import { sceneFile } from './scenes.js';
import { slowNetwork } from './slow-network.js';

/** @import { Job } from './subjects/workload.js' */

const { values: options } = parseArgs({
  options: {
    scene: { type: 'string', multiple: true },
    state: { type: 'string', multiple: true, default: [] },
    size: { type: 'string', default: '1280x720' },
    passes: { type: 'boolean' },
    model: { type: 'string', multiple: true, default: [] },
    only: { type: 'string', default: '' },
    frames: { type: 'string', default: '100' },
    software: { type: 'boolean' },
    visits: { type: 'string', default: '1' },
    megabits: { type: 'string' },
    shots: { type: 'string' },
  },
});

/** @typedef {[name: string, page: string, job: Partial<Job>]} Subject */

/** @type {(backend: string) => Subject[]} */
function subjects(backend) {
  const engines = { 'three.js': `three-${backend}`, PlayCanvas: 'playcanvas', 'Babylon.js': 'babylon' };
  const states = ['{"lod": 0}', '{"ground": true, "prepass": true}', ...options.state];
  /** @type {(name: string, page: string) => Subject[]} */
  const ofPeer = (name, page) => [
    [`${name}, plain`, page, {}],
    [`${name}, sky`, page, { hasSky: true }],
    [`${name}, tuned`, page, { isTuned: true }],
  ];
  return [
    [`${OURS}, plain`, 'lab', {}],
    [`${OURS}, sky`, 'lab', { hasSky: true }],
    [`${OURS}, sun still`, 'lab', { hasSky: true, isSunStill: true }],
    ...states.map((it) => /** @type {Subject} */ ([`${OURS}, ${it}`, 'lab', { hasSky: true, state: JSON.parse(it) }])),
    ...Object.entries(engines).flatMap(([name, page]) => ofPeer(name, page)),
    [EMPTY, 'empty', {}],
  ];
}

const [width, height] = options.size.split('x').map(Number);
const server = await serveIsolated({ '/dist/': inRoot('dist'), '/': inRoot('build/bench') }, options.model);
const origin = options.megabits ? await slowNetwork(server.url, Number(options.megabits)) : server.url;

/**
 * @template T
 * @param {string} url
 * @param {(page: import('@playwright/test').Page) => Promise<T>} work
 */
async function inFreshBrowser(url, work) {
  const args = [
    ...(options.software ? SOFTWARE_FLAGS : GPU_FLAGS),
    '--disable-frame-rate-limit',
    '--disable-gpu-vsync',
  ];
  const browser = await playwright.launch({ ...chromium(), args });
  try {
    const page = await browser.newPage({ viewport: { width, height } });
    const failure = new Promise((_, reject) => page.on('pageerror', reject));
    return /** @type {T} */ (await Promise.race([failure, page.goto(url).then(() => work(page))]));
  } finally {
    await browser.close();
  }
}

/**
 * Circles a model at the distance from which the element frames it.
 * @param {string} src
 * @returns {Promise<Job['orbit']>}
 */
async function orbitOf(src) {
  const settings = await inFreshBrowser(`${server.url}/dist/embed.html?controls=none&src=${src}`, (page) =>
    page.locator('pipeline-lab').evaluate((/** @type {any} */ lab) => lab.ready.then(() => lab.get())),
  );
  const target = settings['camera.target'];
  const distance =
    0.72 *
    Math.hypot(...settings['camera.eye'].map((/** @type {number} */ x, /** @type {number} */ i) => x - target[i]));
  return { target, distance, height: distance * 0.3, radius: distance * 0.55 };
}

/** @type {{ name: string, src: string, orbit: Job['orbit'] }[]} */
const scenes = [];
for (const name of options.scene ?? (options.model.length ? [] : ['crowd-200', 'crowd-5000', 'crowd-50000'])) {
  scenes.push({
    name,
    src: `/${basename(sceneFile(name))}`,
    orbit: { target: [0, 0, 0], distance: 60, height: 22, radius: 80 },
  });
}
for (const [index, path] of options.model.entries()) {
  const src = modelUrl(path, index);
  scenes.push({ name: basename(path), src, orbit: await orbitOf(src) });
}

const [adapter, version] = await inFreshBrowser(`${server.url}/dist/course/icon.svg`, async (page) => [
  await page.evaluate(() =>
    navigator.gpu?.requestAdapter().then((it) => it && `${it.info.vendor} ${it.info.architecture}`),
  ),
  page.context().browser()?.version(),
]);
if (!options.software && (!adapter || /swiftshader/i.test(adapter))) {
  fail(
    'The browser found no GPU, and software rendering says nothing of speed. Use --software to try the script anyway.',
  );
}

/**
 * @param {string} file The subject's page.
 * @param {Job} job
 * @param {string} title
 */
function visit(file, job, title) {
  return inFreshBrowser(`${origin}/${file}.html#${encodeURIComponent(JSON.stringify(job))}`, async (page) => {
    const waiting = page.waitForFunction('window.result', null, { timeout: 120_000, polling: 100 });
    const times = /** @type {{ firstMs: number, frameMs?: number[], cpuMs: number[] }} */ (
      await (await waiting).jsonValue()
    );
    if (options.shots) await page.screenshot({ path: `${options.shots}/${title.replace(/\W+/g, '-')}.png` });
    const notes =
      job.frames && (await page.evaluate((passes) => Reflect.get(window, 'notes')?.(passes), options.passes));
    return { ...times, notes };
  });
}

/**
 * Frames are timed in the last visit.
 * @param {Parameters<typeof visit>} subject
 */
async function timeSubject(...[file, job, title]) {
  const earlier = [];
  while (earlier.length + 1 < Number(options.visits)) earlier.push(await visit(file, { ...job, frames: 0 }, title));
  const { firstMs, frameMs, cpuMs, notes } = await visit(file, job, title);
  const first = median([...earlier.map((it) => it.firstMs), firstMs]);
  if (!frameMs) return { first, cells: ['', '', '', first.toFixed(0)] };
  const range = [Math.min, Math.max].map((pick) => pick(...frameMs).toFixed(2)).join('–');
  const frame = median(frameMs);
  return { first, frame, cells: [frame.toFixed(2), range, median(cpuMs).toFixed(2), first.toFixed(0), notes] };
}

/** @type {import('./ratios.js').Result[]} */
const results = [];
console.log(`Chromium ${version} on ${adapter}, at ${options.size}. Times in ms.\n`);
console.log(`| Scene | Back end | Subject | Frame | Range | CPU | First frame | Notes |\n${'| --- '.repeat(8)}|`);
for (const { name: scene, src, orbit } of scenes) {
  for (const backend of /** @type {const} */ (['webgpu', 'webgl2'])) {
    for (const [name, file, variant] of subjects(backend)) {
      const title = `${scene} ${backend} ${name}`;
      if (!new RegExp(options.only, 'i').test(title)) continue;
      /** @type {Job} */
      const job = { backend, src, orbit, size: [width, height], frames: Number(options.frames), ...variant };
      const printRow = (/** @type {unknown[]} */ cells) =>
        console.log(`| ${[scene, backend, name, ...cells].join(' | ')} |`);
      await timeSubject(file, job, title).then(
        ({ cells, ...times }) => {
          printRow(cells);
          results.push({ scene, backend, subject: name, ...times });
        },
        (error) => printRow([`failed: ${error.message.split('\n')[0]}`]),
      );
    }
  }
}
console.log();
printRatios(results);
server.close();
