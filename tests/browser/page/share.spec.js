import { readFileSync } from 'node:fs';
import { seededRandom } from '../../../scripts/lib/model-writer.js';
import { inRoot } from '../../../scripts/lib/run.js';
import { folderFrom, isLocal } from '../../../www/panels/share/snippets.js';
import { LESSONS, expect, mountIn, test } from '../support/fixtures.js';
import { RED_SHADER, hostPage, labIn } from '../support/hosts.js';
import { SQUARE, matte, single } from '../support/models.js';
import { Picture, expectSame } from '../support/picture.js';

const TINY = { viewport: { width: 96, height: 54 } };
const fragment = (settings) => `#v=1&state=${encodeURIComponent(JSON.stringify(settings))}`;

async function share(lab, address) {
  await lab.find('.toolbar').getByText('Share').click();
  await lab.find('.share .address input').fill(address);
  return (name) => lab.find(`.share [name=${name}]`).inputValue();
}

test('the link, the iframe and the tag each give the figure that was shared', async ({ openPage }) => {
  const host = await hostPage('', { withModule: true });
  const shader = `${RED_SHADER} // </script> 'it' & "that" &amp; (한글) <img src=x onerror=alert(1)>`;
  const lab = await mountIn(await openPage({ url: host.url }), {
    lesson: 'stages',
    controls: 'compact',
    hints: 'off',
    size: [300],
    state: { shader },
  });
  await lab.set({ 'camera.eye': [1.25, 2, 3], vertex: 9 });
  const read = await share(lab, '');
  await expect(lab.find('.share [role=status]')).toContainText('your own machine');
  await expect(lab.find('.share [name=link]')).toBeHidden();
  await lab.find('.share .address input').fill(`${host.url}/dist/index.html`);
  await lab.find('.share select').selectOption('chosen');
  await lab.find('.share [value=vertex]').check();
  await lab.find('.share [value=text]').check();

  const [link, settings] = [await read('link'), await lab.get()];
  expect(JSON.parse(new URLSearchParams(link.split('#')[1]).get('state'))).toEqual(settings);
  const [withTag, withFrame] = [
    await hostPage((await read('tag')).replace(host.url, '')),
    await hostPage(await read('iframe')),
  ];
  for (const url of [link, withTag.url, withFrame.url]) {
    const page = await openPage({ url, viewport: { width: 300, height: 400 } });
    const opened = await labIn(page.frames().at(-1));
    expect(await opened.get()).toEqual(settings);
    expect(await opened.run((element) => [element.controls, element.panels, element.hints])).toEqual([
      'vertex',
      'text',
      'off',
    ]);
  }
  for (const server of [host, withTag, withFrame]) server.close();
});

test('a dropped model is said to be left out, and the PNG is the picture', async ({ mount }) => {
  const lab = await mount({ controls: 'compact', size: [200], model: single(SQUARE, matte([0, 1, 0])) });
  const read = await share(lab, 'example.edu/graphics/dist');
  await expect(lab.find('.share')).toContainText('not included');
  expect(await read('link')).toMatch(/^https:\/\/example\.edu\/graphics\/dist\/embed\.html\?lesson=overview&/);
  expect(await read('tag')).toContain('"camera.eye":[2.9,3.3,8.6]');
  const [file] = await Promise.all([lab.page.waitForEvent('download'), lab.find('.share').getByText('PNG').click()]);
  expectSame(Picture.fromPng(readFileSync(await file.path())), await lab.capture());
});

test('an address is taken as people type it', () => {
  for (const typed of [
    'x.edu/a',
    ' https://x.edu/a/ ',
    'https://x.edu/a/index.html?lesson=b#c',
    'https://x.edu/a/pipeline-lab.js',
  ]) {
    expect(folderFrom(typed).href).toBe('https://x.edu/a/');
  }
  expect(folderFrom('localhost:8000/dist').href).toBe('https://localhost:8000/dist/');
  expect(folderFrom('http://intranet').href).toBe('http://intranet/');
  const onDisk = ['dist', 'dist/index.html', './dist', '../dist', '/srv/dist', '~/dist', 'index.html', 'file:///a'];
  const onWindows = ['C:\\site\\dist', 'C:/site/dist', '\\\\files.x.edu\\dist', 'my.site\\dist'];
  for (const typed of [...onDisk, ...onWindows, 'javascript://x', 'my site', 'me@x.edu:/srv/dist', 'https:///dist'])
    expect(folderFrom(typed), typed).toBe(undefined);
  expect(
    ['localhost', '192.168.1.4', '[::1]', '10.example.edu', 'x.edu'].map((host) => isLocal(new URL(`http://${host}`))),
  ).toEqual([true, true, true, false, false]);
});

test('a damaged link, or one with a setting that is unknown, opens the lesson with a notice that names it', async ({
  openPage,
  site,
}) => {
  const page = await openPage({ url: `${site.url}/embed.html?lesson=interpolation&controls=none`, ...TINY });
  const lab = await labIn(page);
  for (const [hash, notice, interpolate] of [
    [
      fragment({ '<b>gone</b>': 1, interpolate: 'flat', varying: 7 }),
      /"<b>gone<\/b>" is left out.*"varying" is left out/,
      'flat',
    ],
    [fragment({ interpolate: 'flat' }).slice(0, -8), /damaged or cut short/, 'perspective'],
    [fragment({ interpolate: 'linear' }).replace('v=1', 'v=9'), /format 9/, 'linear'],
    ['#v=1&sta', /damaged or cut short/, 'perspective'],
  ]) {
    await page.evaluate((it) => (location.hash = it), hash);
    await expect(lab.find('.notice')).toHaveText(notice);
    expect((await lab.get()).interpolate).toBe(interpolate);
  }
});

test('however a link is damaged, the lesson opens, with settings that it allows', async ({ mount }) => {
  const lab = await mount({ lesson: 'mipmaps', size: [16, 16] });
  const [whole, schema, random] = [fragment(await lab.get()), await lab.schema(), seededRandom(8)];
  const pick = (text) => Math.floor(random() * text.length);
  const noise = ['', '%', '%22', '%7D', '%00', '%FF', '&', '#', '9', '-', 'e9', 'null', '한'];
  for (let i = 0; i < 150; i++) {
    const at = pick(whole);
    await lab.attribute('link', whole.slice(0, at) + noise[pick(noise)] + (i % 5 ? whole.slice(at + (i % 4)) : ''));
    const settings = await lab.get();
    expect(Object.keys(settings)).toEqual(Object.keys(schema));
    const isAllowed = ([key, { values, min = -Infinity, max = Infinity }]) =>
      settings[key] === null || (values?.includes(settings[key]) ?? !(settings[key] < min || settings[key] > max));
    expect(Object.entries(schema).filter((entry) => !isAllowed(entry))).toEqual([]);
  }
  expect(await lab.run((element) => element.events.filter(({ type }) => type === 'error'))).toEqual([]);
});

test("a link's camera does not keep a dropped model out of view, and its motion respects the reader", async ({
  openPage,
  site,
}) => {
  const state = { 'camera.eye': [500, 0, 500], 'camera.target': [500, 0, 0], playing: true, shadows: false };
  const lab = await labIn(await openPage({ url: `${site.url}/embed.html?controls=none${fragment(state)}`, ...TINY }));
  expect(await lab.get()).toMatchObject({ ...state, playing: false });
  await lab.load(single(SQUARE, matte([0, 1, 0])));
  expect(await lab.get()).toMatchObject({ 'camera.target': [0, 0, 0], shadows: false });
});

// These are in course pages. Add a line for a new lesson or format, and never change one.
const PINNED = readFileSync(inRoot('tests/links/format-1.txt'), 'utf8').trim().split('\n');

test('a pinned link of every lesson opens whole', async ({ openPage, site }) => {
  expect([...new Set(PINNED.map((link) => link.match(/lesson=([\w-]+)/)[1]))].sort()).toEqual(LESSONS.toSorted());
  const page = await openPage({ ...TINY, url: `${site.url}/${PINNED[0]}` });
  const lab = await labIn(page);
  for (const link of PINNED) {
    // As embed.html does, without a page load for each.
    const { searchParams, hash } = new URL(link, site.url);
    await lab.run((element, attributes) => Object.assign(element, attributes).ready, {
      lesson: searchParams.get('lesson'),
      link: hash,
    });
    expect(await lab.get()).toMatchObject(JSON.parse(new URLSearchParams(link.split('#')[1]).get('state')));
    const run = page.getByRole('button', { name: 'Run it' });
    if (await run.count()) await run.dispatchEvent('click');
    await lab.capture();
    await expect(page.locator('.error, .notice, .problem'), link.slice(0, 40)).toHaveCount(0);
  }
});
