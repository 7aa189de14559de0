// The figure on hosts of every kind. Each test has a page and a server of its own.
import { inRoot } from '../../../scripts/lib/run.js';
import { serve } from '../../../scripts/lib/serve.js';
import { POLICY, expect, mountIn, test } from '../support/fixtures.js';
import { CORS, RED_SHADER, expectToWork, hostPage, labIn } from '../support/hosts.js';

const embed = (base, more = '') => `${base}/embed.html?lesson=interpolation&controls=none&lang=es${more}`;

test('dist works under a sub-path, with a strict policy, and loads nothing from outside it', async ({ openPage }) => {
  const server = await serve({ '/a/b%20c/lab/': inRoot('dist') }, { headers: POLICY });
  const paths = [];
  const before = (page) => page.context().on('request', (request) => paths.push(request.url()));
  const page = await openPage({
    url: `${server.url}/a/b%20c/lab/?lesson=compute&lang=ko`,
    before,
    viewport: { width: 360, height: 640 },
  });
  await expect(page.locator('article')).toContainText('컴퓨트');
  await expectToWork(await labIn(page));
  expect(paths.filter((path) => !path.startsWith(`${server.url}/a/b%20c/lab/`))).toEqual([]);
  server.close();
});

test('every part works from another origin', async ({ openPage }) => {
  const other = await serve({ '/': inRoot('dist') }, { headers: CORS });
  const host = await hostPage(
    `<script type="module" src="${other.url}/pipeline-lab.js"></script><pipeline-lab lesson="interpolation" controls="none" lang="ko" style="width: 64px"></pipeline-lab>`,
  );
  await expectToWork(await labIn(await openPage({ url: host.url })));
  for (const server of [host, other]) server.close();
});

test('a server may send wasm with the wrong type', async ({ openPage, site }) => {
  const before = (page) =>
    page
      .context()
      .route('**/*.wasm', async (route) => route.fulfill({ response: await route.fetch(), contentType: 'text/plain' }));
  await expectToWork(
    await labIn(await openPage({ url: embed(site.url), before, viewport: { width: 64, height: 64 } })),
  );
});

for (const sandbox of ['', 'sandbox="allow-scripts"']) {
  test(`embed.html works in <iframe ${sandbox}>, fits it, and asks for its height`, async ({ openPage }) => {
    const other = await serve({ '/': inRoot('dist') }, { headers: sandbox ? CORS : {} });
    const host =
      await hostPage(`<script>heights = []; onmessage = ({ data }) => data.subject === 'lti.frameResize' && heights.push(data.height)</script>
      <iframe ${sandbox} src="${other.url}/embed.html?lesson=interpolation&amp;amp;controls=compact" width="420" height="260"></iframe>`);
    const page = await openPage({ url: host.url });
    const frame = page.frames()[1];
    const lab = await labIn(frame);
    const sizes = () =>
      frame.evaluate(() => [
        document.documentElement.scrollWidth <= innerWidth,
        document.documentElement.scrollHeight <= innerHeight,
      ]);
    expect((await lab.find('.toolbar').boundingBox()).y).toBeLessThan(260);
    expect(await sizes()).toEqual([true, false]);
    await page.evaluate(() =>
      addEventListener('message', ({ data }) => (document.querySelector('iframe').height = data.height)),
    );
    await page.evaluate(() => (document.querySelector('iframe').height = window.heights.at(-1)));
    await expect.poll(sizes).toEqual([true, true]);
    await expectToWork(lab);
    for (const server of [host, other]) server.close();
  });
}

test('in a sandbox whose host sends no CORS headers, the page says so', async ({ openPage, site }) => {
  const host = await hostPage(`<iframe sandbox="allow-scripts" src="${embed(site.url)}"></iframe>`);
  const page = await openPage({ url: host.url });
  await expect(page.frames()[1].getByRole('alert')).toContainText('must send CORS headers');
  page.complaints = page.complaints.filter((text) => !text.includes('CORS'));
  host.close();
});

test('on plain HTTP, and in a secure frame inside it, the figure uses WebGL2 and says why', async ({ openPage }) => {
  const figure =
    '<script type="module" src="pipeline-lab.js"></script><pipeline-lab lesson="interpolation" controls="none" style="width: 200px"></pipeline-lab>';
  const body = `<link rel="icon" href="data:,">${figure}<iframe src="https://lab.test/embed.html?lesson=interpolation&amp;controls=none"></iframe>`;
  // Both hosts exist only in these routes.
  const before = (page) =>
    page.context().route(/^https?:\/\/(course|lab)\.test\//, (route) => {
      const { pathname } = new URL(route.request().url());
      return route.fulfill(pathname === '/' ? { contentType: 'text/html', body } : { path: inRoot('dist', pathname) });
    });
  const page = await openPage({ url: 'http://course.test/', before });
  for (const frame of page.frames()) {
    const lab = await labIn(frame);
    expect(await lab.run((element) => [isSecureContext, element.backend])).toEqual([false, 'webgl2']);
    await expect(lab.find('.notice')).toContainText(/WebGL2.*HTTPS/);
  }
  await expectToWork(await labIn(page));
});

test("a host's styles do not reach in, and its custom properties do", async ({ openPage }) => {
  const figure = '<pipeline-lab lesson="interpolation" controls="compact" panels="text"></pipeline-lab>';
  const hostile = `<style>
    main { font: italic 40px/3 serif; color: red; letter-spacing: 9px; word-spacing: 9px; text-transform: uppercase; text-indent: 50px;
      white-space: nowrap; text-align: center; direction: rtl; }
    canvas, button, div, p, select { display: none !important; }
  </style>`;
  const pictures = [];
  for (const style of ['', hostile, '<style>main { --lab-paper: #fff0c0; --lab-ink: #400000; }</style>']) {
    const host = await hostPage(`${style}<main style="width: 360px">${figure}</main>`, { withModule: true });
    const lab = await labIn(await openPage({ url: host.url }));
    await expect(lab.find('.labels li')).toHaveCount(6);
    pictures.push(await lab.find('.frame').screenshot());
    if (pictures.length === 3) await expect(lab.find('.frame')).toHaveCSS('background-color', 'rgb(255, 240, 192)');
    host.close();
  }
  expect(pictures[1].equals(pictures[0])).toBe(true);
});

test('the wheel is not trapped', async ({ openPage }) => {
  const host = await hostPage(
    '<body style="height: 4000px; margin: 0"><pipeline-lab lesson="interpolation" controls="compact"></pipeline-lab>',
    { withModule: true },
  );
  const page = await openPage({ url: host.url, viewport: { width: 360, height: 640 } });
  const lab = await labIn(page);
  await page.mouse.move(180, 200);
  await page.mouse.wheel(0, 40);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(40);
  expect((await lab.get())['camera.eye']).toEqual([0, 1.15, 2.5]);
  host.close();
});

test('a figure goes full screen with larger type, and stays sharp', async ({ openPage }) => {
  const lab = await mountIn(await openPage({ viewport: { width: 800, height: 450 } }), {
    lesson: 'interpolation',
    controls: 'compact',
    size: [300],
  });
  const reset = lab.page.getByRole('button', { name: 'Reset' });
  const small = await reset.boundingBox();
  await lab.page.getByRole('button', { name: 'Full screen' }).click();
  await expect.poll(async () => (await reset.boundingBox()).width / small.width).toBeGreaterThan(1.3);
  const canvas = lab.find('.stage > canvas');
  await expect
    .poll(async () => Math.abs((await canvas.boundingBox()).width - (await canvas.getAttribute('width'))))
    .toBeLessThan(2);
  const { y, height } = await reset.boundingBox();
  expect(y + height).toBeLessThan(await lab.page.evaluate(() => innerHeight));
});

test('a figure prints as a still, also from off screen', async ({ openPage }) => {
  const page = await openPage();
  const lab = await mountIn(page, {
    lesson: 'stages',
    state: { shader: RED_SHADER, attachments: 'first' },
    size: [612, 100],
  });
  await lab.run((element) => (element.style.marginTop = '2000px'));
  await expect(lab.find('.still')).toHaveAttribute('width', '400');
  expect((await page.pdf()).toString('latin1')).toMatch(/\/Subtype \/Image\s+\/Width 612\s+\/Height 100/);
});

test('child content shows where the figure cannot run, and nowhere else', async ({ openPage }) => {
  const host = await hostPage(
    '<pipeline-lab style="width: 300px" controls="none"><p>A still of the figure</p></pipeline-lab>',
    { withModule: true },
  );
  const working = await openPage({ url: host.url });
  await labIn(working);
  await expect(working.getByText('A still')).toBeHidden();
  const before = (page) =>
    page.addInitScript(() => {
      delete Navigator.prototype.gpu;
      OffscreenCanvas.prototype.getContext = HTMLCanvasElement.prototype.getContext = () => null;
    });
  const page = await openPage({ url: host.url, before });
  await expect(page.getByText('A still')).toBeVisible();
  await expect(page.locator('.error')).toContainText('neither');
  page.complaints = [];
  host.close();
});
