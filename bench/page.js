// A page for the benchmarks that drive one figure through its public members.
import { chromium as playwright } from '@playwright/test';
import { GPU_FLAGS, SOFTWARE_FLAGS, chromium } from '../scripts/lib/browser.js';
import { inRoot } from '../scripts/lib/run.js';
import { serve } from '../scripts/lib/serve.js';

/** @import { Spread } from '../www/types.js' */

/** @param {{ software?: boolean, folders?: Record<string, string> }} options */
export async function benchPage({ software, folders }) {
  // Isolation gives `performance.now()` its finest steps.
  const headers = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
  const server = await serve({ ...folders, '/': inRoot('dist') }, { headers });
  const browser = await playwright.launch({ ...chromium(), args: software ? SOFTWARE_FLAGS : GPU_FLAGS });
  const page = await browser.newPage({ viewport: software ? { width: 64, height: 36 } : { width: 1280, height: 720 }, reducedMotion: 'reduce' });
  page.on('pageerror', (error) => console.error(error));
  return {
    page,
    figure: page.locator('main > pipeline-lab'),
    open: (/** @type {string} */ query) => page.goto(`${server.url}/embed.html?controls=none&${query}`),
    close: () => browser.close().then(server.close),
  };
}

export const median = (/** @type {number[]} */ samples) => samples.toSorted((a, b) => a - b)[samples.length >> 1];

/** @type {(spread: Spread | null | undefined) => string} */
export const shown = (spread) => (spread ? `${spread.median.toFixed(2)} (${spread.low.toFixed(2)}–${spread.high.toFixed(2)})` : '–');

/** @type {(heads: unknown[], rows: unknown[][]) => void} As Markdown. */
export function printTable(heads, rows) {
  console.log(`${[heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`);
}
