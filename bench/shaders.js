// The shader lessons: the sweeps, the cost of a change, compiling, our own overhead, and an edit's delay.
import { parseArgs } from 'node:util';
import { benchPage, median, printTable, shown } from './page.js';
import { againstPlainCalls } from './replay.js';

/** @import { PipelineLab } from '../www/api.js' */
/** @import { Sweep } from '../www/panels/measurements.js' */
/** @import { Settings } from '../www/types.js' */

const { values: { software, only } } = parseArgs({ allowPositionals: true, options: { software: { type: 'boolean' }, only: { type: 'string', default: '' } } });

/** @type {Record<string, Settings>} */
const PRESETS = {
  'many small, by depth': { sort: 'depth' },
  'many small, by pipeline': {},
  'few large': { objects: 64, shaderWeight: 32, 'camera.eye': [0, 5.4, 4.6] },
};
/** @type {Settings} */
const LIGHTER = software ? { objects: 4, shaderWeight: 1, shadows: false } : {};
const { page, figure, open, close } = await benchPage({ software });

/** @type {(name: string, state: Settings, options?: Record<string, unknown>) => Promise<any>} */
const measure = (name, state, options = {}) =>
  figure.evaluate((/** @type {PipelineLab} */ lab, it) => lab.set(it.state).then(() => lab.measure(it.name, it.options)), { name, state: { ...state, ...LIGHTER }, options });

/** From the last key until a frame with the new shader is finished. */
async function editDelays() {
  const delays = [];
  await page.locator('.cm-content').click();
  for (let edit = 0; edit < 9; edit++) {
    await page.locator('.cm-line').filter({ hasText: '0.75' }).click();
    await page.keyboard.press('End');
    for (let back = 0; back < ' * sun), 1.0),'.length; back++) await page.keyboard.press('ArrowLeft');
    const delay = figure.evaluate(async (/** @type {PipelineLab} */ lab) => {
      const next = (/** @type {string} */ type) => new Promise((resolve) => lab.addEventListener(type, () => resolve(performance.now()), { once: true, capture: true }));
      const [start] = await Promise.all([next('keydown'), next('change')]);
      await lab.finish();
      return lab.problems().length ? NaN : performance.now() - start;
    });
    await page.waitForTimeout(600);
    await page.keyboard.press(`${1 + Math.floor(Math.random() * 9)}`);
    delays.push(await delay);
    // Further digits would soon be too small to make another shader.
    if (edit % 3 === 2) await page.getByRole('button', { name: 'Reset' }).dispatchEvent('click');
  }
  return delays;
}

for (const backend of ['webgpu', 'webgl2']) {
  const wanted = (/** @type {string} */ name) => new RegExp(only).test(`${backend} ${name}`);
  const start = (lesson = 'variants') => open(`backend=${backend}&lesson=${lesson}`);
  for (const [name, state] of Object.entries(PRESETS).filter(([name]) => wanted(`sweep ${name}`))) {
    await start();
    /** @type {Sweep} */
    const { steps, crossover } = await measure('sweep', state, software ? { variants: [1, 2] } : {});
    const heads = [`${backend}, ${name}: crossover ${crossover}`, ...Object.keys(steps[0].times), 'uniform is'];
    printTable(heads, steps.map(({ variants, times, verdict }) => [variants, ...Object.values(times).map(({ frame }) => shown(frame)), verdict]));
  }
  if (wanted('costs')) {
    await start();
    const levels = await measure('change', {});
    printTable([backend, 'A change', 'Frame'], levels.map((/** @type {any} */ { level, change, frame }) => [level, shown(change), shown(frame)]));
    const { pipelines, together, inTurn } = await measure('compiles', {});
    console.log(`${backend}, ${pipelines} pipelines: together ${shown(together)}, one by one ${shown(inTurn)}`);
    await start('overrides');
    console.log(`${backend}, one pipeline:`, await figure.evaluate((/** @type {PipelineLab} */ lab) => lab.measure('creation')));
  }
  if (backend === 'webgpu' && wanted('overhead')) {
    for (const state of [{ strategy: 'uniform', sort: 'pipeline' }, { strategy: 'override', sort: 'pipeline' }, { strategy: 'override', sort: 'depth' }]) {
      await start();
      const { ours, plain, calls } = await figure.evaluate(againstPlainCalls, { ...state, shadows: false, ...LIGHTER });
      console.log(`CPU for ${calls} calls, ${Object.values(state)}: ${median(ours).toFixed(3)} ms, in plain JavaScript ${median(plain).toFixed(3)} ms`);
    }
  }
  if (wanted('controls') && !software) {
    await start();
    const changes = [{ objects: 20000 }, { objects: 5000 }, { variants: 64 }, { strategy: 'override' }, { sort: 'depth' }, { fog: true }, { strategy: 'indirect' }];
    for (const change of changes) {
      const ms = await figure.evaluate(async (/** @type {PipelineLab} */ lab, it) => {
        const begin = await lab.finish().then(() => performance.now());
        await lab.set(it);
        lab.draw();
        return lab.finish().then(() => performance.now() - begin);
      }, /** @type {any} */ (change));
      console.log(`${backend}, set ${JSON.stringify(change)}, until drawn: ${ms.toFixed(0)} ms`);
    }
  }
  if (wanted('edit') && !software) {
    await open(`backend=${backend}&lesson=stages&controls=full`);
    const delays = await editDelays();
    console.log(`${backend}, an edit: median ${median(delays).toFixed(0)} ms, worst ${Math.max(...delays).toFixed(0)} ms\n`);
  }
}
await close();
