import { defineConfig } from '@playwright/test';
import window from '../../playwright.config';

export default defineConfig({
  ...window,
  testDir: '.',
  outputDir: '../../test-results',
  globalSetup: process.platform === 'win32' ? [] : ['../setup/clis.ts', '../setup/chromium.ts'],
  timeout: 600_000,
  // Packing for npm builds again, which must not happen while the app is being packaged.
  workers: 1,
});
