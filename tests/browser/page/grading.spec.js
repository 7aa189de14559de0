// grade.html.
import { strToU8, zipSync } from 'fflate';
import { inRoot } from '../../../scripts/lib/run.js';
import { serve } from '../../../scripts/lib/serve.js';
import { violations } from '../support/axe.js';
import { POLICY, expect, test } from '../support/fixtures.js';
import { savedBy, stored, stripes, taskLink } from '../support/tasks.js';

const handIn = (name, task, settings, more) =>
  JSON.stringify({ format: 'pipeline-lab hand-in', version: 1, name, answers: [{ task, settings, ...more }] });
const zipped = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, it]) => [name, it.buffer ? it : strToU8(it)])));
const cellsOf = (page) =>
  page.locator('tbody tr').evaluateAll((rows) => rows.map(({ cells }) => [...cells].map((cell) => cell.textContent)));

/** Runs in the page. It stands in for a driver that resets, without hanging this machine's. */
function loseDeviceOnFatalShader() {
  const { createShaderModule } = GPUDevice.prototype;
  GPUDevice.prototype.createShaderModule = function (descriptor) {
    if (descriptor.code.includes('fatal')) this.destroy();
    return createShaderModule.call(this, descriptor);
  };
}

test('every answer is checked again, and each file that is amiss gets a row', async ({ openPage, site }) => {
  const requested = [];
  const before = (page) => (
    page.on('request', (it) => requested.push(it.url())),
    page.addInitScript(loseDeviceOnFatalShader)
  );
  const page = await openPage({ url: `${site.url}/grade.html`, before, bypassCSP: true });
  const [right, wrong] = [stripes('x < 240'), stripes('x < 120')];
  const half = {
    id: 'half',
    start: { shader: wrong, attachments: 'first' },
    goal: { shader: right },
    editable: ['shader'],
  };
  const frame = { id: 'any', experiment: 'triangle', goal: {}, editable: ['frame'] };
  const links = [
    taskLink(`${site.url}/embed.html`, 'stages', JSON.stringify(half)),
    taskLink(`${site.url}/embed.html`, 'sandbox', JSON.stringify(frame)),
  ];
  const shader = (name, text, more) => handIn(name, 'stages/half', { shader: text }, more);
  const archive = zipped({
    'a.json': shader('A', `${right} const fatal = 1;`),
    'b.json': shader('B', right),
    'b2.json': shader('b', wrong),
    'c.json': shader('C', wrong, { passed: true, goal: { shader: wrong } }),
    'd.json': shader('D', right).slice(0, 90),
    'e.zip': zipped({ 'e.json': shader('=E()<img src=e>', `${right} // e`) }),
    'f.json': shader('F', `${right} // ${'f'.repeat(70_000)}`),
    'g.json': handIn('G', 'sandbox/any', { frame: "{ textures: { a: { src: '/files/spy.png' } } }" }),
    'h.json': ' '.repeat(9 << 20),
    '__MACOSX/._a.json': '',
  });
  await page.locator('#links').fill(links.join('\n'));
  await page.locator('#files').setInputFiles([
    { name: 'all.zip', mimeType: 'application/zip', buffer: Buffer.from(archive) },
    { name: 'cut.zip', mimeType: 'application/zip', buffer: Buffer.from(archive.subarray(0, 200)) },
  ]);
  await page.locator('#grade').click();
  await expect(page.locator('#status')).toContainText('Rows: 10');

  const note = expect.stringContaining;
  expect(await cellsOf(page)).toEqual([
    ['?', '–', '–', '', note('damaged'), 'all.zip/d.json'],
    ['?', '–', '–', '', note('too large'), 'all.zip/h.json'],
    ['?', '–', '–', '', note('could not be read'), 'cut.zip'],
    ['=E()<img src=e>', '✓', '–', '1', '', 'all.zip/e.zip/e.json'],
    ['A', '✗', '–', '0', note('device was lost'), 'all.zip/a.json'],
    ['b', '✗', '–', '0', note('Duplicate: all.zip/b.json'), 'all.zip/b2.json'],
    ['B', '✓', '–', '1', note('Duplicate: all.zip/b2.json'), 'all.zip/b.json'],
    ['C', '✗', '–', '0', note('25% of the pixels'), 'all.zip/c.json'],
    ['F', '✗', '–', '0', note('64 KiB'), 'all.zip/f.json'],
    ['G', '–', '✗', '0', note('own images'), 'all.zip/g.json'],
  ]);
  const lines = (await savedBy(page.locator('#save'))).split('\r\n');
  expect(lines[0]).toBe('\ufeff"Name","1 stages/half","2 sandbox/any","Passed","Notes","Files"');
  expect(lines[4]).toBe(`"'=E()<img src=e>",1,,1,"","all.zip/e.zip/e.json"`);
  expect(requested.filter((url) => /\/(spy\.png|e)$/.test(url))).toEqual([]);
  expect(await violations(page)).toEqual([]);
});

test("the wasm-pack build grades a folder on WebGL2, with the course's tasks", async ({ openPage, site }) => {
  const source = await serve({ '/': inRoot() }, { headers: POLICY });
  const page = await openPage({ url: `${source.url}/grade.html?backend=webgl2&lang=es` });
  site.put('class/1.json', stored('hand-in-1.json'));
  site.put('class/2/2.json', handIn('Student Ñ 학생', 'course/culling/hollow-look', { 'primitive.frontFace': 'cw' }));
  site.put('class/3.json', handIn('Z', 'course/culling/hollow-look', { cured: true, cause: 'none' }));
  await page.locator('#folder').setInputFiles(`${site.folder}/class`);
  await page.locator('#links').fill(`${source.url}/embed.html?lesson=overview#v=1`);
  await page.locator('#grade').click();
  await expect(page.locator('#failure')).toContainText(
    'El enlace 1 no se puede calificar. Esta figura no tiene tarea.',
  );

  const links = [taskLink(source.url, 'culling', stored('task-1.json')), 'index.html?lesson=culling'];
  await page.locator('#links').fill(links.join('\n'));
  await page.locator('#grade').click();
  await expect(page.locator('#status')).toContainText('Filas: 2');
  expect((await cellsOf(page)).map((cells) => cells.slice(0, 3))).toEqual([
    ['Student Ñ 학생', '✓', '✓'],
    ['Z', '–', '✗'],
  ]);
  source.close();
});

test("a teacher's own <lab-task> is graded, from files as they really come", async ({ openPage, site }) => {
  const page = await openPage({ url: `${site.url}/grade.html?backend=webgl2` });
  const file = (name, task = 'one') => handIn(name, `culling/${task}`, { 'primitive.frontFace': 'cw' });
  const document = (text) => zipped({ '[Content_Types].xml': '<a/>', 'word/document.xml': `<t>${text}</t>` });
  const archive = Buffer.from(
    zipped({
      'a.json': file('Header'),
      'b.json': file('Bzip2'),
      'c.json': file('Password'),
      'd.docx': document('An essay'),
      'e.docx': document(`[pipeline-lab:${btoa(file('Word'))}]`),
      'f.json': file('Jos\u00e9'),
      'g.json': file('Jose\u0301', 'two'),
    }),
  );
  // In the directory at the end, 46 bytes come before an entry's name, with its flags at 8 and its method at 10.
  archive[0] = 0;
  archive[archive.lastIndexOf('b.json') - 46 + 10] = 12;
  archive[archive.lastIndexOf('c.json') - 46 + 8] |= 1;
  await page.locator('#files').setInputFiles({ name: 'all.zip', mimeType: 'application/zip', buffer: archive });
  const task = (id) => `<lab-task id="${id}" state='{"cause": "exporter"}' goal='{"primitive.frontFace": "cw"}'
    editable="primitive.frontFace"></lab-task>`;
  await page.locator('#links').fill(task('one'));
  await page.locator('#grade').click();
  await expect(page.locator('#failure')).toHaveText('The task "one" cannot be graded. Paste its <pipeline-lab> too.');

  await page.locator('#links').fill(`<pipeline-lab lesson="culling">${task('one')}</pipeline-lab>${task('two')}`);
  await page.locator('#grade').click();
  await expect(page.locator('#status')).toContainText('Rows:');
  const note = expect.stringContaining;
  expect(await cellsOf(page)).toEqual([
    ...['a', 'b', 'c'].map((name) => ['?', '–', '–', '', note('could not be read'), `all.zip/${name}.json`]),
    ['?', '–', '–', '', note('not a hand-in'), 'all.zip/d.docx'],
    ['José', '✓', '✓', '2', '', 'all.zip/f.json, all.zip/g.json'],
    ['Word', '✓', '–', '1', '', 'all.zip/e.docx'],
  ]);
});

test('a folder that is dropped twice counts once', async ({ openPage, site }) => {
  const page = await openPage({ url: `${site.url}/grade.html` });
  const client = await page.context().newCDPSession(page);
  for (const name of ['twice/1.json', 'once/1.json', 'once/2.json']) site.put(name, '{}');
  const drop = async (folder) => {
    const data = { items: [], files: [`${site.folder}/${folder}`], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await client.send('Input.dispatchDragEvent', { type, x: 100, y: 100, data });
  };
  await expect(page.locator('body')).toHaveClass(/has-started/);
  await drop('twice');
  await expect(page.locator('#chosen')).toHaveText('Files chosen: 1');
  await drop('twice');
  await drop('once');
  await expect(page.locator('#chosen')).toHaveText('Files chosen: 3');
});
