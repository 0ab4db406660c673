import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import which from 'which';

export function chromiumOnPath(): string | undefined {
  return ['chromium', 'chromium-browser', 'google-chrome']
    .map((name) => which.sync(name, { nothrow: true }))
    .find((path) => path !== null);
}

const succeeds = (line: string) => spawnSync(line, { shell: true, stdio: 'inherit' }).status === 0;

/** Uses the Chromium on PATH, else Playwright's download, else, for root, the system's package. */
export default function obtainChromium(): void {
  if (chromiumOnPath() || existsSync(chromium.executablePath())) return;
  if (succeeds('npx playwright install chromium')) return;
  if (process.getuid?.() === 0 && which.sync('apt-get', { nothrow: true })) {
    console.log("Playwright could not download Chromium. Installing the system's package instead.");
    if (succeeds('apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y chromium')) return;
  }
  throw new Error('The window tests need Chromium, and none could be obtained. Install it so that it is on PATH.');
}
