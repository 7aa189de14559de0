import { readFileSync } from 'node:fs';
import { seededRandom } from '../../../scripts/lib/model-writer.js';
import { CAPTURES_ONLY, Lab, SHORT_ROUNDS, expect, mountIn, test } from '../support/fixtures.js';
import { CUBE, HEAD_ON, SQUARE, matte, single } from '../support/models.js';
import { expectColor } from '../support/picture.js';
import { randomChanges } from '../support/random-settings.js';
import { runBoth } from '../support/two-apis.js';

const twinOf = async (lab) => new Lab(lab.page, await lab.find('pipeline-lab').elementHandle());
const difference = (lab) =>
  lab.run((element) => element.measure('difference').then(({ mean, largest, share }) => ({ mean, largest, share })));
const FLAT = { subject: 'interpolation', varying: 'weights', interpolate: 'flat', 'multisample.count': 1 };
const QUICK = { objects: [4], size: [16, 16] };
const BENCHMARK = '.measurement:not(.decision)';
const hideWebGpu = (page) => page.addInitScript(() => delete Navigator.prototype.gpu);

test('the figures of the difference are those of the two pictures', async ({ mount }) => {
  const lab = await mount({ lesson: 'compare', size: [320, 180], state: { ...FLAT, 'compare.layout': 'difference' } });
  expect(await difference(lab)).toEqual({ mean: 0, largest: 0, share: 0 });
  const picture = await lab.capture({ correctFlat: false });
  // Each covered pixel is pure red on one side, and pure blue on the other.
  const share = picture.count(([red]) => red === 255) / (picture.width * picture.height);
  expect(share).toBeGreaterThan(0.1);
  expect(await difference(lab)).toEqual({
    mean: expect.closeTo(170 * share, 6),
    largest: 255,
    share: expect.closeTo(share, 6),
  });
  await expect(lab.find('.difference-key')).toContainText('largest 255');
});

test('one camera, one model and one set of controls serve both sides', async ({ mount }) => {
  const lab = await mount({
    lesson: 'compare',
    size: [208, 100],
    state: { shadows: false, view: 'baseColor' },
    model: single(SQUARE, matte([0, 1, 0])),
  });
  await lab.set(HEAD_ON);
  expect((await difference(lab)).mean).toBeLessThan(0.5);
  const twin = await twinOf(lab);
  expect(await twin.run((element) => element.backend)).toBe('webgl2');
  expectColor((await twin.capture()).at(50, 50), [0, 255, 0]);
  await twin.run((element) => element.shadowRoot.querySelector('canvas').focus());
  await lab.page.keyboard.press('ArrowLeft');
  await expect.poll(async () => (await lab.get())['camera.eye']).toEqual((await twin.get())['camera.eye']);
  expect((await lab.get())['camera.eye']).not.toEqual(HEAD_ON['camera.eye']);

  await lab.set({ subject: 'stages' });
  expect((await difference(lab)).mean).toBeLessThan(1);
  await lab.attribute('lesson', 'overview');
  await lab.ready();
  await expect(lab.find('pipeline-lab')).toHaveCount(0);
});

test('a side says which feature it lacks, and there is then no difference to give', async ({ mount }) => {
  const state = { subject: 'multisample', scene: 'mask', 'multisample.mask': 5, 'compare.layout': 'wipe' };
  const lab = await mount({ lesson: 'compare', size: [300, 100], state });
  await expect(difference(lab)).rejects.toThrow(/mask/);
  expect(await lab.problems()).toEqual([]);
  await expect(lab.page.locator('#twin .problem')).toContainText('mask');
  await expect(lab.page.locator('[data-layout="sideBySide"]')).toHaveCount(1);
});

test('the WebGL2 listing, when run, draws what the descriptor does', async ({ mount, sharedPage }) => {
  const lab = await mount({ ...CAPTURES_ONLY, lesson: 'descriptor', backend: 'webgl2', size: [16, 16] });
  const [schema, defaults, random] = [await lab.schema(), await lab.get(), seededRandom(5)];
  const keys = Object.keys(schema).filter((key) =>
    /^(primitive\.(cullMode|frontFace)|depthStencil\.(depth[WC]|stencil)|fragment\.targets\[0\]\.(blend|writeMask)|pass\.stencil)/.test(
      key,
    ),
  );
  const start = {
    ...defaults,
    'multisample.count': 1,
    'depthStencil.format': 'depth24plus-stencil8',
    'fragment.targets[0].blend': true,
    'pass.stencilReference': 1,
  };
  const pictures = new Set();
  for (let tried = 0; tried < 150;) {
    const topology = tried % 4 ? 'triangle-list' : 'triangle-strip';
    await lab.set({ ...start, 'primitive.topology': topology, ...randomChanges(schema, keys, 10, random) });
    if ((await lab.problems()).length) continue;
    tried++;
    const [{ javascript, webgl2 }] = (await lab.inspect()).find(({ name }) => name === 'forward').pipelines;
    const calls = webgl2.map(({ code }) => code).join('\n');
    const [onWebGpu, onWebGl2] = await runBoth(sharedPage, javascript, calls, await lab.get());
    expect(
      Math.max(...onWebGpu.map((byte, i) => Math.abs(byte - onWebGl2[i]))),
      `${javascript}\n${calls}`,
    ).toBeLessThanOrEqual(2);
    pictures.add(onWebGpu.join());
  }
  expect(pictures.size).toBeGreaterThan(60);
});

test('matching lines are linked, by pointer and by keyboard, and the GLSL is that of the pipeline', async ({
  mount,
}) => {
  const lab = await mount({ lesson: 'compare', panels: 'stats', size: [400], state: { shadows: false } });
  const [descriptor, calls] = [lab.find('pre[aria-label="WebGPU"]'), lab.find('pre[aria-label="WebGL2"]')];
  await descriptor.getByText('cullMode').hover();
  await expect(calls.locator('.linked')).toHaveText(['gl.enable(gl.CULL_FACE);', 'gl.cullFace(gl.BACK);']);
  await calls.getByText('depthMask').hover();
  await calls.focus();
  await lab.page.keyboard.press('ArrowDown');
  await expect(descriptor.locator('.linked')).toHaveText("depthCompare: 'equal',");
  await lab.find('summary').getByText('WGSL and GLSL').click();
  await expect(lab.find('pre[aria-label^="GLSL"]')).toContainText('const int shadow_samples = 0;');
});

/** Software fails the other three whatever is drawn. */
const failed = ({ checks }) =>
  checks
    .filter(({ status, id }) => status === 'failed' && !['hardware', 'clock', 'drain'].includes(id))
    .map(({ id }) => id);

test('the benchmark keeps every round, and catches a deliberate mismatch', async ({ mount }) => {
  const lab = await mount({ ...SHORT_ROUNDS, lesson: 'compare', size: [40, 16], state: FLAT });
  const webgl2 = { size: [16, 8], state: { 'multisample.count': 1, objects: 3 } };
  const result = await lab.run((element, all) => element.measure('benchmark', all), { ...QUICK, mode: 'best', webgl2 });
  expect(failed(result)).toEqual(['work', 'resolution', 'samples']);
  expect(
    result.cases.map(({ name, results }) => [
      name,
      results.webgpu.conditions.draws,
      results.webgl2.conditions.draws,
      results.webgl2.rounds.filter((it) => !it.void).length >= 7,
    ]),
  ).toEqual([
    ['figure', 1, 1, true],
    ['separate', 5, 4, true],
    ['batched', 2, 2, true],
  ]);
  expect(result.sides.map(({ costs }) => Object.values(costs).includes(null))).toEqual([false, false]);
  expect(new Set(result.csv.match(/^"\w+","\w+","\w+"/gm)).size).toBe(2 * (3 + 6));
  await lab.attribute('panels', 'stats');
  await expect(lab.find(BENCHMARK)).toContainText('the best of each');
  await expect(lab.find(BENCHMARK)).toContainText('Do not quote');
  await expect(lab.find(BENCHMARK)).not.toContainText('the same draws.');
  // WebGL2's renderer also holds naga, and wgpu's own validation.
  expect(result.sides[1].downloadBytes - result.sides[0].downloadBytes).toBeGreaterThan(400_000);
});

test("a decision times the reader's model alone at the size asked for, trusts no software, and is saved", async ({
  mount,
}) => {
  const options = { lesson: 'compare', size: [40, 16], state: FLAT, model: single(CUBE) };
  const lab = await mount({ ...SHORT_ROUNDS, ...options });
  const decide = (size) => lab.run((element, it) => element.measure('decision', { size: it }), size);
  await expect(decide([0, 16])).rejects.toThrow('"size" must be');
  const result = await decide([48, 24]);
  expect(failed(result)).toEqual([]);
  expect(result.sides).toMatchObject(
    ['webgpu', 'webgl2'].map((backend) => ({ backend, figure: { conditions: { size: [48, 24], primitives: 12 } } })),
  );
  expect([result.model, new Set(result.csv.match(/^"\w+","\w+"/gm)).size]).toEqual(['model.glb', 2 * 2]);
  const isSoftware = !process.env.PIPELINE_LAB_GPU;
  expect(result.checks.find(({ id }) => id === 'hardware').status).toBe(isSoftware ? 'failed' : 'passed');
  if (isSoftware)
    expect(result.recommendation).toMatchObject({ choice: 'undecided', reasons: [{ key: 'reason.software' }] });

  const snapshot = await lab.run((element) => JSON.stringify(element.save()));
  const later = await mount({ ...options, panels: 'stats' });
  await later.run((element, saved) => element.restore(JSON.parse(saved)), snapshot);
  await expect(later.find('.decision')).toContainText(isSoftware ? /cannot decide.*software.*48 × 24/ : '48 × 24');
});

test('the decision is WebGPU where WebGL2 lacks a feature of the scene', async ({ mount }) => {
  const state = { subject: 'multisample', scene: 'mask', 'multisample.mask': 5 };
  const lab = await mount({ ...SHORT_ROUNDS, lesson: 'compare', panels: 'stats', size: [200], state });
  await lab.find('.decision select').selectOption('640 × 360');
  await lab.find('.decision').getByRole('button', { name: 'Choose a back end' }).click();
  await expect(lab.find('.decision .advice')).toHaveText(/^Use WebGPU\..*mask/, { timeout: 120_000 });
  await expect(lab.find('.decision table').first().locator('th:first-child')).toHaveText(['640 × 360', 'WebGPU']);
});

test('with one back end, the page says why, benchmarks that one, and voids a hidden round', async ({ openPage }) => {
  const page = await openPage({ before: hideWebGpu });
  const lab = await mountIn(page, { ...SHORT_ROUNDS, lesson: 'compare', size: [40, 16], state: FLAT });
  await lab.load({ '=HYPERLINK("x").glb': single(SQUARE, matte([0, 1, 0])).glb() });
  await expect(page.locator('#twin .error')).toContainText('no WebGPU');
  await lab.run((element, quick) => {
    let flickers = 1;
    // The tab is hidden and shown again while the second round is being drawn.
    const hide = () => flickers-- > 0 && setTimeout(() => document.dispatchEvent(new Event('visibilitychange')));
    return element.measure('benchmark', { ...quick, onProgress: hide });
  }, QUICK);
  await lab.run((element) => Object.assign(element.style, { width: '600px', height: '' }));
  await lab.attribute('panels', 'stats');
  await expect(page.locator(BENCHMARK)).toContainText('no WebGPU');
  await expect(page.locator(BENCHMARK)).not.toContainText('Both sides');
  const save = async (name) => {
    const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name }).click()]);
    return readFileSync(await file.path(), 'utf8');
  };
  const { sides, cases } = JSON.parse(await save('Save as JSON'));
  expect(sides.map(({ backend }) => backend)).toEqual(['webgl2']);
  expect(cases[0].results.webgl2.rounds.map((round) => round.void)).toEqual([
    false,
    true,
    false,
    false,
    false,
    false,
    false,
    false,
  ]);
  expect(await save('Save as CSV')).toMatch(/^"figure","webgl2","webgl2",1,.*,"'=HYPERLINK\(""x""\).glb",/m);
});
