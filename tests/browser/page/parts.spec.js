// `<lab-set>`, `<lab-code>` and `<lab-value>`, in a teacher's own page.
import { readFileSync } from 'node:fs';
import { inRoot } from '../../../scripts/lib/run.js';
import { violations } from '../support/axe.js';
import { expect, test } from '../support/fixtures.js';
import { labIn } from '../support/hosts.js';
import { SQUARE, single } from '../support/models.js';

const SAMPLE = readFileSync(inRoot('docs/embedding.md'), 'utf8').match(/```html\n(<!doctype html>[^]*?)```/)[1];
const TINY = { size: [32, 18] };

/** Adds markup to the end of the figure's page. */
async function add(lab, html) {
  await lab.page.evaluate((it) => document.body.insertAdjacentHTML('beforeend', `<p>${it}</p>`), html);
  return lab.page.locator('body > p').last();
}
const press = (part) => part.locator('button').first().press('Enter');

test("the docs' sample page works under the strict policy, and axe-core finds nothing", async ({ openPage, site }) => {
  const url = site.url + site.put('sample.html', SAMPLE.replace('dist/', '/'));
  const page = await openPage({ url, viewport: { width: 360, height: 900 }, deviceScaleFactor: 0.5 });
  const [cull, reset] = ['cull the backs', 'Start again'].map((name) => page.getByRole('button', { name }));
  const count = () =>
    page
      .locator('lab-value')
      .last()
      .evaluate((part) => part.value);
  await expect(reset).toHaveAttribute('aria-pressed', 'true');
  await expect.poll(count).toBeGreaterThan(1000);
  const unculled = await count();

  await cull.click();
  await expect(page.locator('lab-value .value').first()).toHaveText('back');
  await expect(page.locator('lab-code mark')).toHaveText(["cullMode: 'back',"]);
  await expect(page.locator('lab-code pre')).toHaveText(/^primitive: {[^}]*},\s*$/);
  // A ray that enters a closed shape also leaves it.
  await expect.poll(count).toBe(unculled / 2);
  await expect(page.locator('lab-set [aria-pressed=true]')).toHaveCount(1);
  await expect(cull).toHaveAttribute('aria-pressed', 'true');
  expect(await violations(page)).toEqual([]);
  await reset.click();
  expect((await (await labIn(page)).get())['primitive.cullMode']).toBe('none');
});

test('a mistake is named where it stands, as text, and goes when it is mended', async ({ mount }) => {
  const lab = await mount({ lesson: 'interpolation', ...TINY });
  const before = await lab.get();
  for (const [html, words] of [
    ['<lab-set for="<i>">x</lab-set>', 'is for "<i>", and no <pipeline-lab> has that id'],
    ['<span lang="es"><lab-value for="a" name="time"></lab-value></span>', 'ningún <pipeline-lab>'],
    ['<lab-set state="{varying: 1}">x</lab-set>', 'not valid JSON'],
    [`<lab-set reset state='{"<b>": 1}'>x</lab-set>`, 'There is no setting "<b>"'],
    [`<lab-set state='{"varying": "none"}'>x</lab-set>`, 'must be one of'],
    ['<lab-set experiment="x">x</lab-set>', 'experiment attribute cannot be "x"'],
    ['<lab-set panel="x">x</lab-set>', 'panel attribute cannot be "x"'],
    ['<lab-value name="drawz"></lab-value>', 'name attribute cannot be "drawz"'],
    ['<lab-code block="pixel"></lab-code>', 'block attribute cannot be "pixel"'],
    ['<lab-value></lab-value>', 'name attribute cannot be ""'],
  ]) {
    await expect((await add(lab, html)).locator('.fault')).toContainText(words);
  }
  for (const button of await lab.page.locator('lab-set button').all()) await button.press('Enter');
  expect(await lab.get()).toEqual(before);

  const ofNoPass = await add(lab, '<lab-code pass="shadow"></lab-code>');
  await expect(ofNoPass.locator('pre')).toContainText('no pass "shadow". It has: "mipmap", "forward"');
  await lab.attribute('id', '<i>');
  await expect(lab.page.locator('lab-set .fault').first()).toBeEmpty();
});

test('a part is for the nearest figure, also one that comes later', async ({ mount }) => {
  const first = await mount({ lesson: 'interpolation', ...TINY });
  await add(first, 'Between them.');
  const part = await add(
    first,
    `<lab-set state='{"varying": "weights"}'>x</lab-set><lab-value name="varying"></lab-value>`,
  );
  const second = await mount({ lesson: 'interpolation', state: { varying: 'integer' }, ...TINY });
  await expect.poll(() => part.locator('lab-value').evaluate((it) => it.value)).toBe('integer');
  await press(part);
  expect([(await first.get()).varying, (await second.get()).varying]).toEqual(['texture', 'weights']);
  await expect(part.locator('.value')).toHaveText('The three weights');
  await second.attribute('lesson', 'misspelt');
  await expect(part.locator('.value')).toHaveText('–');
  await expect(part.locator('button')).toBeDisabled();
});

test("a reset sets the reader's model aside, and the toolbar brings it back", async ({ mount }) => {
  const lab = await mount({ lesson: 'culling', controls: 'compact', size: [120], model: single(SQUARE) });
  const part = await add(lab, '<lab-set reset>x</lab-set><lab-value name="primitives"></lab-value>');
  await expect(part.locator('.value')).toHaveText('2');
  await expect(part.locator('button')).toHaveAttribute('aria-pressed', 'false');
  await press(part);
  await expect(part.locator('.value')).toHaveText(/\d,\d{3}/);
  await lab.page.getByRole('button', { name: 'Show the model' }).click();
  await expect(part.locator('.value')).toHaveText('2');
});

test('the code follows the last change, to the shader, to another pass, or to a refusal', async ({ mount }) => {
  const lab = await mount({ lesson: 'stages', ...TINY });
  const code = (await add(lab, '<lab-code></lab-code>')).locator('lab-code');
  await expect(code.locator('pre')).toContainText('createRenderPipeline');
  await lab.set({ shader: `${(await lab.get()).shader}\nconst mine = 1;` });
  await expect(code.locator('mark').last()).toHaveText('const mine = 1;');
  await lab.set({ 'camera.eye': [1, 2, 9] });
  await lab.set({ background: '#102030' });
  await expect(code.locator('mark')).toHaveText(['Plain background: #102030']);

  await lab.attribute('lesson', 'shadows');
  await expect(code.locator('mark')).toHaveCount(0);
  await lab.set({ 'depthStencil.depthBias': 77 });
  await expect(code.locator('mark')).toHaveText(['depthBias: 77,']);
  await expect(code.locator('.caption')).toHaveText('Shadow');

  await lab.attribute('lesson', 'descriptor');
  await expect(code.locator('pre')).toContainText("label: 'descriptor'");
  await lab.set({ 'multisample.count': 1, 'multisample.alphaToCoverageEnabled': true });
  await expect(code.locator('.caption')).toContainText('refused');
  await expect(code.locator('mark').last()).toHaveText(/alphaToCoverageEnabled|Alpha to coverage/);
});
