// A page for the benchmarks that drive one figure through its public members.
import { basename, dirname, resolve } from 'node:path';
import { chromium as playwright } from '@playwright/test';
import { GPU_FLAGS, SOFTWARE_FLAGS, chromium } from '../scripts/lib/browser.js';
import { inRoot } from '../scripts/lib/run.js';
import { serve } from '../scripts/lib/serve.js';

/** @import { Spread } from '../www/base/types.js' */

/** @type {(path: string, index: number) => string} Where `serveIsolated` puts a model. */
export const modelUrl = (path, index) => `/model-${index}/${encodeURIComponent(basename(path))}`;

/**
 * Isolation gives `performance.now()` its finest steps.
 * @param {Record<string, string>} folders
 * @param {string[]} models
 */
export function serveIsolated(folders, models) {
  const headers = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
  const ofModels = models.map((path, index) => [`/model-${index}/`, dirname(resolve(path))]);
  return serve({ ...Object.fromEntries(ofModels), ...folders }, { headers });
}

/** @param {{ software?: boolean, models?: string[], screen?: import('@playwright/test').BrowserContextOptions }} options */
export async function benchPage({ software, models = [], screen }) {
  const server = await serveIsolated({ '/': inRoot('dist') }, models);
  const browser = await playwright.launch({ ...chromium(), args: software ? SOFTWARE_FLAGS : GPU_FLAGS });
  const page = await browser.newPage({
    viewport: software ? { width: 64, height: 36 } : { width: 1280, height: 720 },
    reducedMotion: 'reduce',
    ...screen,
  });
  page.on('pageerror', (error) => console.error(error));
  return {
    page,
    url: server.url,
    figure: page.locator('main > pipeline-lab'),
    open: (/** @type {string} */ query) => page.goto(`${server.url}/embed.html?controls=none&${query}`),
    close: () => browser.close().then(server.close),
  };
}

export const median = (/** @type {number[]} */ samples) => samples.toSorted((a, b) => a - b)[samples.length >> 1];

/** @type {(spread: Spread | null | undefined) => string} */
export const shown = (spread) =>
  spread ? `${spread.median.toFixed(2)} (${spread.low.toFixed(2)}–${spread.high.toFixed(2)})` : '–';

/** @type {(heads: unknown[], rows: unknown[][]) => void} As Markdown. */
export function printTable(heads, rows) {
  console.log(`${[heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`);
}
