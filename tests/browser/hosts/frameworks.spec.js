import { execFileSync, execSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { ask, inRoot, packageCommand } from '../../../scripts/lib/run.js';
import { serve } from '../../../scripts/lib/serve.js';
import { expect, test } from '../support/fixtures.js';
import { expectToWork, hostPage, labIn } from '../support/hosts.js';

const folders = [];
test.afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true })));

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), 'pipeline-lab-app-'));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

test('React 19 mounts, updates and unmounts it, and hears its changes', async ({ openPage }) => {
  const contents = `
    import { StrictMode, useState } from 'react';
    import { createRoot } from 'react-dom/client';
    function App() {
      const [props, setProps] = useState({ lesson: 'interpolation', state: { interpolate: 'linear' } });
      window.setProps = setProps;
      const onchange = (event) => (window.heard = event.detail.keys);
      return props && <pipeline-lab {...props} controls="compact" style={{ width: 300 }} onchange={onchange} />;
    }
    customElements.whenDefined('pipeline-lab').then(() => createRoot(document.querySelector('main')).render(<StrictMode><App /></StrictMode>));`;
  const [{ text }] = buildSync({
    stdin: { contents, loader: 'jsx', resolveDir: inRoot() },
    jsx: 'automatic',
    bundle: true,
    write: false,
    minify: true,
  }).outputFiles;
  const host = await hostPage('<main></main><script src="app.js"></script>', {
    withModule: true,
    files: { 'app.js': text },
  });
  const page = await openPage({ url: host.url });
  const lab = await labIn(page);
  expect((await lab.get()).interpolate).toBe('linear');
  await lab.find('[name=interpolate]').selectOption('flat');
  expect(await page.evaluate(() => window.heard)).toEqual(['interpolate']);
  await page.evaluate(() => window.setProps({ lesson: 'compute', state: { size: 7 } }));
  await expect.poll(async () => (await lab.get()).size).toBe(7);
  await page.evaluate(() => window.setProps(null));
  await expect(page.locator('pipeline-lab')).toHaveCount(0);
  host.close();
});

test('in reveal.js, its keys turn no slide, and it is sharp and picks rightly under the scale', async ({
  openPage,
}) => {
  const host = await hostPage(
    `<link rel="stylesheet" href="/packages/reveal.js/dist/reveal.css">
    <div class="reveal"><div class="slides">
      <section>One</section>
      <section><pipeline-lab lesson="compute" controls="size shader" panels="stats" style="width: 320px"></pipeline-lab></section>
      <section>Three</section>
    </div></div>
    <script src="/packages/reveal.js/dist/reveal.js"></script>
    <script>Reveal.initialize({ width: 400, height: 600, margin: 0, center: false, transition: 'none', scrollActivationWidth: null })</script>`,
    { withModule: true },
  );
  const page = await openPage({ url: host.url, viewport: { width: 600, height: 900 } });
  await page.waitForFunction(() => window.Reveal.isReady());
  await page.keyboard.press('ArrowRight');
  const lab = await labIn(page);
  const canvas = lab.find('.stage > canvas[role]');
  await expect(canvas).toHaveAttribute('width', `${292 * 1.5}`);
  const { x, y, width, height } = await canvas.boundingBox();
  await page.mouse.move(x + (10.5 / 64) * width, y + height / 2 + (2.5 - 18) * (width / 64));
  await expect(lab.find('.panel tr').filter({ hasText: 'cells[' })).toContainText('cells[138]');

  for (const target of [canvas, lab.find('[name=size]'), lab.find('.cm-content')]) {
    await target.focus();
    for (const key of ['ArrowRight', 'ArrowLeft', 'ArrowLeft', ...(target === canvas ? [] : ['n', ' ', 'End', 'b'])])
      await page.keyboard.press(key);
    expect(await page.evaluate(() => [window.Reveal.getIndices().h, window.Reveal.isPaused()])).toEqual([1, false]);
  }
  await page.setViewportSize({ width: 400, height: 600 });
  await expect(canvas).toHaveAttribute('width', '292');
  await page.getByRole('button', { name: 'Reset' }).focus();
  await page.keyboard.press('ArrowRight');
  expect(await page.evaluate(() => window.Reveal.getIndices().h)).toBe(2);
  host.close();
});

test('in mdBook, it draws, and its keys turn no page', async ({ openPage }) => {
  test.skip(!ask('mdbook', '--version'), 'mdBook is not installed');
  const book = folderWith({
    'book.toml': '[book]\ntitle = "Graphics"\n',
    'src/SUMMARY.md': '- [One](one.md)\n- [Two](two.md)\n',
    'src/one.md':
      '# One\n\n<script type="module" src="dist/pipeline-lab.js"></script>\n<pipeline-lab lesson="compute" controls="compact"></pipeline-lab>\n',
    'src/two.md': '# Two\n',
  });
  execFileSync('mdbook', ['build', book], { stdio: 'pipe' });
  const server = await serve({ '/dist/': inRoot('dist'), '/': join(book, 'book') });
  const page = await openPage({ url: `${server.url}/one.html`, viewport: { width: 400, height: 700 } });
  const lab = await labIn(page);
  for (const target of ['.stage > canvas', '[name=size]', '.cm-content']) await lab.find(target).press('ArrowRight');
  await page.keyboard.type('s?/');
  await expect.poll(async () => (await lab.get()).shader).toContain('s?/');
  expect([(await lab.get()).size, page.url()]).toEqual([2281, `${server.url}/one.html`]);
  server.close();
});

const SOURCES = {
  'npm pack': (app) => {
    execSync(`npm pack --ignore-scripts --pack-destination "${app}"`, { cwd: inRoot(), stdio: 'pipe' });
    return `./${readdirSync(app).find((name) => name.endsWith('.tgz'))}`;
  },
  'a git URL': () => `git+${pathToFileURL(inRoot())}`,
};

for (const [name, sourceFor] of Object.entries(SOURCES)) {
  test(`the package from ${name} has types, imports on a server, and works in Vite`, async ({ openPage }) => {
    test.skip(name === 'a git URL' && !process.env.SLOW, 'it builds the last commit from nothing');
    if (process.env.SLOW) test.setTimeout(1_200_000);
    const app = folderWith({
      'package.json': '{ "type": "module" }',
      'index.html': '<link rel="icon" href="data:,"><script type="module" src="main.ts"></script>',
      'main.ts': `
        import 'pipeline-lab';
        import type { PipelineLab } from 'pipeline-lab';
        const lab = document.createElement('pipeline-lab');
        Object.assign(lab, { lesson: 'compute', controls: 'compact', lang: 'es' });
        lab.style.width = '200px';
        document.body.append(lab);
        lab.addEventListener('change', ({ detail }) => detail.keys.length);
        export const typed = (it: PipelineLab<'variants'>) => it.set({ strategy: 'hybrid' }).then(() => it.get().objects + 1);
        document.createElement('lab-set').state = { size: 64 };
        // @ts-expect-error There is no such block.
        document.createElement('lab-code').block = 'pixel';
        // @ts-expect-error There is no such strategy.
        export const refused = (it: PipelineLab<'variants'>) => it.set({ strategy: 'magic' });`,
    });
    execSync(`npm install --no-audit --no-fund "${sourceFor(app)}"`, { cwd: app, stdio: 'pipe' });
    const node = (...args) => execFileSync(process.execPath, args, { cwd: app, encoding: 'utf8' });
    expect(
      node('--input-type=module', '-e', "console.log(Object.keys(await import('pipeline-lab')).join())").trim(),
    ).toBe('PipelineLab');
    node(
      packageCommand('typescript', 'tsc'),
      '--noEmit',
      '--strict',
      '--module',
      'preserve',
      '--target',
      'esnext',
      'main.ts',
    );

    const vite = await import('vite');
    const config = { root: app, configFile: false, logLevel: 'error' };
    await vite.build(config);
    const development = await (await vite.createServer({ ...config, server: { port: 0, host: '127.0.0.1' } })).listen();
    const production = await serve({ '/': join(app, 'dist') });
    for (const url of [development.resolvedUrls.local[0], production.url]) {
      const page = await openPage({ url });
      const lab = await labIn(page);
      await expect(lab.find('.cm-content')).toHaveAccessibleName('Código WGSL');
      await expectToWork(lab);
      page.complaints = page.complaints.filter((text) => !text.startsWith('[vite] connect'));
      await page.close();
    }
    production.close();
    await development.close();
  });
}
