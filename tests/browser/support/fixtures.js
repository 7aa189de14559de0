// Tests share one page for each back end, served under the strict policy. Whatever it logs fails the test.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { inRoot } from '../../../scripts/lib/run.js';
import { serve } from '../../../scripts/lib/serve.js';
import { controlPace } from './pace.js';
import { Picture } from './picture.js';
import { spyOnGpu } from './spy.js';

export { LESSONS } from '../../../scripts/lib/lesson-docs.js';
export { expect };

export const POLICY = { 'content-security-policy': "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };
const HARMLESS =
  /Failed to load resource|GPU stall due to ReadPixels|READ-usage buffer|CONTEXT_LOST_WEBGL|No available adapters|explicit and defaulted members/;

/** An element in the page, driven from the test. */
export class Lab {
  constructor(page, handle) {
    this.page = page;
    this.handle = handle;
    for (const member of [
      'get',
      'set',
      'schema',
      'problems',
      'stats',
      'finish',
      'inspect',
      'compare',
      'facts',
      'takeHome',
      'check',
    ]) {
      this[member] = (argument) => this.run((lab, [name, value]) => lab[name](value), [member, argument]);
    }
  }

  run(code, argument) {
    return this.handle.evaluate(code, argument);
  }

  ready() {
    return this.run((lab) => lab.ready);
  }

  attribute(name, value) {
    return this.run((lab, pair) => lab.setAttribute(...pair), [name, value]);
  }

  history(x, y) {
    return this.run((lab, at) => lab.pixelHistory(...at), [x, y]);
  }

  find(selector) {
    return this.page.locator('pipeline-lab:not(#twin)').last().locator(selector);
  }

  /** `source` is a URL, a ModelWriter, or files' contents by name. */
  load(source) {
    if (typeof source === 'string') return this.run((lab, url) => lab.load(url), source);
    const files = Object.entries(source.glb ? { 'model.glb': source.glb() } : source);
    return this.run(
      (lab, encoded) => lab.load(encoded.map(([name, text]) => new File([Uint8Array.fromBase64(text)], name))),
      files.map(([name, content]) => [name, Buffer.from(content).toString('base64')]),
    );
  }

  async capture(changes) {
    if (changes) await this.set(changes);
    const [width, text] = await this.run(async (lab) => {
      const { width, data } = await lab.capture();
      return [width, new Uint8Array(data.buffer).toBase64()];
    });
    return new Picture(width, Buffer.from(text, 'base64'));
  }

  /** What is really on the canvas. */
  async screenshot() {
    return Picture.fromPng(await this.find('.stage > canvas[role]').screenshot());
  }
}

/** For a test that looks only through `capture()` and the like. Each change would be drawn again for the canvas. */
export const CAPTURES_ONLY = { pace: { holdsFrames: true } };
/** For a test of a measurement's report, not of its times. Rounds last for a set time by the page's clock. */
export const SHORT_ROUNDS = { pace: { clockRate: 8 } };

export async function mountIn(page, { size = [128, 128], state, model, wait = true, pace, ...attributes } = {}) {
  if (pace) await page.evaluate((it) => window.setPace(it), pace);
  const smallShadowMap = ['overview', 'shadows'].includes(attributes.lesson ?? 'overview') && { 'shadow.size': 256 };
  const json = typeof state === 'string' ? state : JSON.stringify({ ...smallShadowMap, ...state });
  const handle = await page.evaluateHandle(
    ([all, [width, height]]) => {
      const lab = document.createElement('pipeline-lab');
      for (const [name, value] of Object.entries(all)) lab.setAttribute(name, value);
      Object.assign(lab.style, { width: `${width}px`, height: height && `${height}px` });
      lab.events = [];
      for (const type of ['change', 'error'])
        lab.addEventListener(type, ({ detail }) => lab.events.push({ type, ...detail }));
      return document.body.appendChild(lab);
    },
    [{ controls: 'none', state: json, ...attributes }, size],
  );
  const lab = new Lab(page, handle);
  if (wait) await lab.ready();
  if (model) await lab.load(model);
  return lab;
}

async function watchedPage(browser, options) {
  // Reduced motion starts every figure paused.
  const page = await browser.newPage({ reducedMotion: 'reduce', viewport: { width: 1100, height: 900 }, ...options });
  page.complaints = [];
  page.on('console', (entry) => HARMLESS.test(entry.text()) || page.complaints.push(entry.text()));
  page.on('pageerror', (error) => page.complaints.push(error.stack));
  await page.addInitScript(controlPace);
  await page.addInitScript(spyOnGpu);
  return page;
}

export const test = base.extend({
  backend: ['webgpu', { option: true, scope: 'worker' }],

  site: [
    async ({ backend }, use) => {
      const folder = mkdtempSync(join(tmpdir(), `pipeline-lab-${backend}-`));
      const folders = { '/files/': folder, '/support/': inRoot('tests/browser/support'), '/': inRoot('dist') };
      const { url, close } = await serve(folders, { headers: POLICY });
      const put = (name, content) => {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), content);
        return `/files/${name}`;
      };
      await use({ url, put, folder, blank: `${url}/support/blank.html` });
      close();
      rmSync(folder, { recursive: true });
    },
    { scope: 'worker' },
  ],

  sharedPage: [
    async ({ browser, site }, use) => {
      const page = await watchedPage(browser);
      await page.goto(site.blank);
      await use(page);
      await page.close();
    },
    { scope: 'worker' },
  ],

  mount: async ({ sharedPage, backend }, use) => {
    await use((options) => mountIn(sharedPage, { backend, ...options }));
    await sharedPage.evaluate(() => {
      document.body.replaceChildren();
      window.setPace({});
    });
    expect(sharedPage.complaints.splice(0)).toEqual([]);
  },

  /** For tests that harm the page, or need it set up another way. */
  openPage: async ({ browser, site }, use) => {
    const pages = [];
    await use(async ({ url = site.blank, before, ...options } = {}) => {
      const page = await watchedPage(browser, options);
      pages.push(page);
      await before?.(page);
      await page.goto(url);
      return page;
    });
    for (const page of pages) await page.close();
    expect(pages.flatMap((page) => page.complaints)).toEqual([]);
  },
});
