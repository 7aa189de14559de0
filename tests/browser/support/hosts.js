import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inRoot } from '../../../scripts/lib/run.js';
import { serve } from '../../../scripts/lib/serve.js';
import { Lab, expect } from './fixtures.js';
import { HEAD_ON, SQUARE, matte, single } from './models.js';
import { expectColor } from './picture.js';

export const CORS = { 'access-control-allow-origin': '*' };
export const RED_SHADER = `
  @vertex fn v(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2(i % 3 % 2, i % 3 / 2)) * 4 - 1, 0, 1);
  }
  @fragment fn f() -> @location(0) vec4f { return vec4f(1, 0, 0, 1); }`;

/** A course page on a server of its own, with dist/ and the npm packages beside it. */
export async function hostPage(body, { withModule, files = {} } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'pipeline-lab-host-'));
  const module = withModule ? '<script type="module" src="/dist/pipeline-lab.js"></script>' : '';
  const head = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${module}`;
  for (const [name, content] of Object.entries({ ...files, 'index.html': head + body }))
    writeFileSync(join(folder, name), content);
  const { url, close } = await serve({ '/dist/': inRoot('dist'), '/packages/': inRoot('node_modules'), '/': folder });
  return { url, close: () => [close(), rmSync(folder, { recursive: true })] };
}

/** The first figure of a page or a frame, once it is ready. */
export async function labIn(page) {
  await page.waitForFunction(() => document.querySelector('pipeline-lab')?.ready);
  return new Lab(page, await page.locator('pipeline-lab').first().elementHandle());
}

/** Uses each part that is fetched apart: both back ends, the importer, the course and naga. */
export async function expectToWork(lab) {
  // The model comes first, since the lesson's own scene is slow to draw in software.
  await lab.load(single(SQUARE, matte([0, 1, 0])));
  await lab.attribute('lesson', 'overview');
  const picture = await lab.capture({ ...HEAD_ON, view: 'baseColor', shadows: false });
  expectColor(picture.at(picture.width / 2, picture.height / 2), [0, 255, 0]);
  await lab.run((element) => void Object.assign(element, { backend: 'webgl2', lesson: 'stages' }));
  expectColor((await lab.capture({ shader: RED_SHADER })).at(2, 2), [255, 0, 0]);
  expect(await lab.run((element) => element.shadowRoot.querySelector('.error, .problem')?.textContent)).toBe(undefined);
}
