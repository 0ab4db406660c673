import { defineConfig } from '@playwright/test';
import { chromiumOnPath } from './test/setup/chromium';

export default defineConfig({
  testDir: 'test/e2e',
  globalSetup: ['./test/setup/clis.ts', './test/setup/chromium.ts'],
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 45_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 45_000,
    screenshot: 'only-on-failure',
    // Emulated WebGL is slow, and without it the terminal's text is in the page, where it can be read.
    launchOptions: { executablePath: chromiumOnPath(), args: ['--disable-3d-apis'] },
  },
});
