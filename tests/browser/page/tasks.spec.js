// A task as its student and its teacher meet it.
import { inRoot } from '../../../scripts/lib/run.js';
import { serve } from '../../../scripts/lib/serve.js';
import { violations } from '../support/axe.js';
import { expect, test } from '../support/fixtures.js';
import { CORS, hostPage, labIn } from '../support/hosts.js';
import { Picture } from '../support/picture.js';
import { savedBy, stored, stripes, taskLink } from '../support/tasks.js';

const SMALL = { viewport: { width: 320, height: 640 } };
const TASK = stored('task-1.json');
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

test('a student solves a task from a link, keeps the answer in every tab, and hands it in', async ({
  openPage,
  site,
}) => {
  const url = taskLink(`${site.url}/embed.html`, 'culling', TASK);
  const page = await openPage({ url, bypassCSP: true, ...SMALL });
  let lab = await labIn(page);
  await expect(lab.find('.prompt')).toHaveText('Make the shapes solid again.');
  const names = await lab.find('.controls [name]').evaluateAll((all) => all.map(({ name }) => name));
  expect(names).toEqual(['primitive.cullMode', 'primitive.frontFace']);
  await expect(lab.find('.experiments, .hints li, button:text-is("Share…")')).toHaveCount(0);

  const start = await lab.get();
  await lab.find('.stage > canvas').press('ArrowLeft');
  expect(await lab.get()).toEqual(start);
  await press(page, 'Check');
  await expect(lab.find('.verdict')).toHaveText(/Not yet: [\d.]+% of the pixels differ/);
  await press(page, 'Hint (2)');
  await expect(lab.find('.hints li')).toHaveText(['Which way are they wound?']);

  const litPixels = () =>
    lab.find('.difference canvas').evaluate((canvas) => {
      if (!canvas.width) return undefined;
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((byte, index) => index % 4 < 3 && byte).length;
    });
  await press(page, 'Difference');
  await expect.poll(litPixels).toBeGreaterThan(1000);
  await lab.find('[name="primitive.frontFace"]').selectOption({ label: 'cw' });
  await expect(lab.find('.verdict')).toBeEmpty();
  await expect.poll(litPixels).toBe(0);
  await press(page, 'Check');
  await expect(lab.find('.verdict')).toContainText('Right');
  const answer = JSON.parse(stored('answer-1.json'));
  const inStorage = await page.evaluate((id) => localStorage.getItem(`pipeline-lab:answer:${id}`), answer.task);
  expect(JSON.parse(inStorage)).toEqual(answer);
  expect(await violations(page)).toEqual([]);

  await page.reload();
  lab = await labIn(page);
  await expect(lab.find('.verdict')).toContainText('Right');
  await press(page, 'Hand in');
  await page.getByLabel('Your name').fill('Student Ñ 학생');
  expect(await violations(page)).toEqual([]);
  expect(JSON.parse(await savedBy(page.getByText('Save the file')))).toEqual(JSON.parse(stored('hand-in-1.json')));
  await expect(lab.find('[name=hand-in]')).toHaveValue(stored('hand-in-1.txt').trim());

  const [tab] = await Promise.all([page.waitForEvent('popup'), page.evaluate((it) => void open(it), url)]);
  const other = await labIn(tab);
  expect((await other.get())['primitive.frontFace']).toBe('cw');
  await press(tab, 'Reset');
  await expect.poll(async () => (await lab.get())['primitive.frontFace']).toBe('ccw');
});

test('a refused pipeline shows no picture and no fix, and a bad task leaves the figure usable', async ({ mount }) => {
  const task = JSON.stringify({ goal: { varying: 'weights' }, editable: ['varying'] });
  const lab = await mount({ lesson: 'interpolation', state: { varying: 'integer' }, task, size: [300] });
  await expect(lab.find('.problem')).toBeVisible();
  await expect(lab.find('.problem button')).toHaveCount(0);
  await expect(lab.find('.stage > canvas')).toHaveCSS('opacity', '0');

  await lab.attribute('task', '{"goal": {"varying": "nothing"}, "editable": ["varying"]}');
  await expect(lab.find('.error')).toContainText('In "goal": "varying"');
  await expect(lab.check()).rejects.toThrow('In "goal"');
  await lab.set({ varying: 'weights', correctFlat: false });
  expect(await lab.problems()).toEqual([]);
});

test('with its hints off, a figure offers no cure, and no link that brings them back', async ({ mount }) => {
  const lab = await mount({ lesson: 'culling', controls: 'compact', hints: 'off', size: [200] });
  await expect(lab.find('[name=cause]')).toBeVisible();
  await expect(lab.find('[name=cured]')).toHaveCount(0);
  await press(lab.page, 'Share…');
  await expect(lab.page.getByLabel('Hide the fixes')).toBeDisabled();
  await expect(lab.page.getByText('Make this a task')).toHaveCount(0);
});

test("a frame with no storage says so, and a link's shader waits for a click", async ({ openPage }) => {
  const cdn = await serve({ '/': inRoot('dist') }, { headers: CORS });
  const task = JSON.stringify({ goal: { shader: stripes('true') }, editable: ['shader'] });
  const link = taskLink(`${cdn.url}/embed.html`, 'stages', task, { attachments: 'first' });
  const host = await hostPage(`<iframe sandbox="allow-scripts" width="300" height="620" src="${link}"></iframe>`);
  const frame = (await openPage({ url: host.url, ...SMALL })).frames().at(-1);
  await expect(frame.getByText('cannot store your answer')).toBeVisible();
  await expect(frame.locator('.target canvas')).toHaveAttribute('width', '0');
  await press(frame, 'Run it');
  await expect(frame.locator('.target canvas')).toBeVisible();
  const target = Picture.fromPng(await frame.locator('.target canvas').screenshot());
  expect([...target.at(target.width / 4, target.height / 2)].slice(0, 3)).toEqual([255, 255, 255]);
  await expect(frame.locator('.hidden-draws')).toHaveCount(0);
  await press(frame, 'Hand in');
  await expect(frame.locator('.hand-in :has(> textarea) + .warning')).toContainText('may block saving');
  for (const server of [cdn, host]) server.close();
});

test('a teacher makes a task of a frame, and gets none that passes or cannot be solved', async ({ openPage, site }) => {
  const url = `${site.url}/embed.html?lesson=sandbox&controls=compact&panels=experiments`;
  const page = await openPage({ url, bypassCSP: true, ...SMALL });
  const lab = await labIn(page);
  await lab.find('[name="experiment.triangle"]').click();
  await lab.set({ 'uniforms.turn': 50 });
  await press(page, 'Share…');
  await lab.find('.share .address input').fill(site.url);
  await press(page, 'Make this a task');
  await press(page, 'Finish the task');
  const [said, box] = [lab.find('.share .verdict'), (name) => lab.find(`.share [name=${name}]`)];
  await expect(said).toContainText('already passes');
  await box('prompt').fill('Turn <b>it</b> & see');
  await page.keyboard.press('Escape');

  await lab.set({ 'uniforms.turn': 10 });
  await press(page, 'Finish the task');
  await expect(said).toContainText('can be solved');
  await lab.find('.share [value="pipelines.main.primitive.cullMode"]').check();
  await lab.find('.share [value="uniforms.turn"]').uncheck();
  await expect(said).toContainText('cannot reach the target');
  await expect(box('link')).toBeHidden();
  await lab.find('.share [value="uniforms.turn"]').check();
  await expect(said).toContainText('can be solved');
  expect(await violations(page)).toEqual([]);

  const [link, iframe, tag] = await Promise.all(['link', 'iframe', 'tag'].map((name) => box(name).inputValue()));
  await page.goto(link);
  const student = await labIn(page);
  await expect(student.find('.prompt')).toHaveText('Turn <b>it</b> & see');
  expect((await student.check()).passed).toBe(false);
  await student.set({ 'uniforms.turn': 50 });
  expect((await student.check()).passed).toBe(true);
  await press(page, 'Hand in');
  await page.getByLabel('Your name').fill('Student');
  const handIn = await student.find('[name=hand-in]').inputValue();

  // All three are one task, so the table has one column for them.
  await page.goto(`${site.url}/grade.html`);
  await page.locator('#links').fill([tag, iframe, link].join('\n'));
  await page.locator('#pasted').fill(handIn);
  await press(page, 'Grade');
  await expect(page.locator('tbody tr > *')).toHaveText(['Student', '✓', '1', '', 'Pasted text']);
});

for (const [width, height] of [
  [1366, 768],
  [390, 844],
]) {
  test(`a task of the course has all that it needs in sight at ${width} × ${height}`, async ({ openPage, site }) => {
    const page = await openPage({ url: `${site.url}/index.html?lesson=stages`, viewport: { width, height } });
    const lab = await labIn(page);
    for (const [lesson, editable] of [
      ['stages', '.editor .code'],
      ['culling', '[name="primitive.frontFace"]'],
    ]) {
      await page.locator(`#contents a[href="?lesson=${lesson}"]`).dispatchEvent('click');
      await page.locator('lab-task').first().getByText('Start the task').click();
      await press(page, 'Check');
      await expect(lab.find('.verdict')).toContainText('Not yet');
      for (const part of ['.prompt', '.stage', '.target canvas', '.views', '.verdict', editable])
        await expect(lab.find(part), `${lesson} ${part}`).toBeInViewport({ ratio: 0.9 });
    }
    if (width > 1000) return;

    await lab.set({ 'primitive.frontFace': 'cw' });
    await lab.check();
    await page.locator('header select').selectOption('es');
    await expect(lab.find('.prompt')).toContainText('Estas formas');
    await expect(page.locator('lab-task .done').first()).toHaveText('Hecha');
    await page.locator('#place').dispatchEvent('click');
    await expect(page.locator('#contents li:has(> a[aria-current]) .done')).toHaveCount(1);
    await expect(page.locator('#contents .done')).toHaveCount(1);
    await page.keyboard.press('Escape');

    await page.locator('#backs lab-set button').dispatchEvent('click');
    await expect(lab.find('.prompt')).toHaveCount(0);
    expect(await lab.get()).toMatchObject({ cause: 'none', 'primitive.cullMode': 'front' });
    await page.locator('lab-task button').first().dispatchEvent('click');
    await expect(lab.find('.verdict')).toContainText('Correcto');
  });
}

test('a hand-in has every task of the page, seen or not, and the stored answers of their series', async ({
  mount,
  sharedPage: page,
}) => {
  await page.evaluate((answer) => {
    localStorage.clear();
    localStorage.setItem(`pipeline-lab:answer:${JSON.parse(answer).task}`, answer);
    localStorage.setItem('pipeline-lab:answer:week-4/culling/other', answer.replace('week-3', 'week-4'));
  }, stored('answer-1.json'));
  const task = (more) => JSON.stringify({ goal: { varying: 'weights' }, editable: ['varying'], ...more });
  const options = { lesson: 'interpolation', size: [200] };
  await mount({ ...options, task: task({ id: 'unseen' }), hidden: '', wait: false });
  const lab = await mount({ ...options, task: task({ id: 'seen', series: 'week-3' }) });
  await lab.set({ varying: 'weights' });
  await press(page, 'Hand in');
  await page.getByLabel('Your name').fill('Student');
  const { answers } = JSON.parse(await savedBy(page.getByText('Save the file')));
  expect(answers).toEqual([
    { task: 'interpolation/unseen', settings: { varying: (await lab.schema()).varying.default } },
    { task: 'week-3/interpolation/seen', settings: { varying: 'weights' } },
    ...JSON.parse(stored('hand-in-1.json')).answers,
  ]);
});

test('a hand-in has the answers to closed tasks in the text, with no series', async ({ mount, sharedPage: page }) => {
  const lab = await mount({ lesson: 'interpolation', size: [200] });
  await page.evaluate(() => {
    localStorage.clear();
    const task = (id) => `<lab-task id="${id}" goal='{"varying": "weights"}' editable="varying"></lab-task>`;
    document.querySelector('pipeline-lab').insertAdjacentHTML('afterend', task('one') + task('two'));
  });
  await page.locator('#one button').click();
  await expect(lab.find('.prompt')).toBeVisible();
  await lab.set({ varying: 'weights' });
  await page.locator('#two button').click();
  await expect.poll(async () => (await lab.get()).varying).not.toBe('weights');
  await press(page, 'Hand in');
  await page.getByLabel('Your name').fill('Student');
  const { answers } = JSON.parse(await savedBy(page.getByText('Save the file')));
  expect(answers.map(({ task }) => task)).toEqual(['interpolation/two', 'interpolation/one']);
  expect(answers[1].settings).toEqual({ varying: 'weights' });
});

test("a lesson's own frame can be the target of a task that starts from another", async ({ openPage, site }) => {
  const page = await openPage({ url: `${site.url}/index.html?lesson=stencil`, viewport: { width: 800, height: 600 } });
  const lab = await labIn(page);
  const { frame } = await lab.get();
  await press(page, 'Share…');
  await press(page, 'Make this a task');
  await page.locator('#window lab-set button').dispatchEvent('click');
  await expect.poll(async () => (await lab.get()).frame).not.toBe(frame);
  await press(page, 'Finish the task');
  await expect(lab.find('.share .verdict')).toContainText('can be solved');
});
