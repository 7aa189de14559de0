import { defineConfig } from '@playwright/test';
import { GPU_FLAGS, SOFTWARE_FLAGS, chromium, lightChromium } from './scripts/lib/browser.js';

export default defineConfig({
  testDir: 'tests/browser',
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  // One more than CI has cores, since a test often waits for a timer or for another process.
  workers: 3,
  reporter: 'list',
  use: {
    launchOptions: process.env.PIPELINE_LAB_GPU
      ? { ...chromium(), args: GPU_FLAGS }
      : { ...lightChromium(), args: SOFTWARE_FLAGS },
  },
  projects: [
    { name: 'webgpu', testDir: 'tests/browser/each-backend', use: { backend: 'webgpu' } },
    { name: 'webgl2', testDir: 'tests/browser/each-backend', use: { backend: 'webgl2' } },
    { name: 'page', testDir: 'tests/browser/page', use: { backend: 'webgpu' } },
    { name: 'hosts', testDir: 'tests/browser/hosts', use: { backend: 'webgpu' } },
    // No driver watches these browsers, so one that fails to show the page can only be started again.
    { name: 'engines', testDir: 'tests/browser/engines', retries: 1 },
  ],
});
