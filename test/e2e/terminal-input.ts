import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import type { CommandLine } from '../support/served-app';
import { keyboardOf, paneOf } from './main-job';

/**
 * Starts the agent "one", which asks for bracketed pastes and the mouse and saves its input. Returns a function that
 * waits until all that it has received since the last call is as given.
 */
export async function startRecorder(page: Page, { bellows }: CommandLine, folder: string) {
  const script = String.raw`stty raw -echo; : >input; printf '\033[?2004h\033[?1000h\033[?1006hready'; cat >input`;
  await bellows('new', 'shell', '--name', 'one', '--cwd', folder, '--', 'sh', '-c', script);
  await keyboardOf(page, 'one').focus();
  await expect(paneOf(page, 'one').locator('.enable-mouse-events')).toBeVisible();
  let seen = 0;
  const fresh = () => readFileSync(join(folder, 'input'), 'utf8').slice(seen);
  return async (wanted: string | RegExp) => {
    if (typeof wanted === 'string') await expect.poll(fresh).toBe(wanted);
    else await expect.poll(fresh).toMatch(wanted);
    const text = fresh();
    seen += text.length;
    return typeof wanted === 'string' ? [text] : text.match(wanted);
  };
}

/** As from a file manager, onto the terminal of "one". */
export async function dropFiles(page: Page, files: string[]) {
  const { x, y } = await paneOf(page, 'one').locator('.xterm-screen').boundingBox();
  const devtools = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await devtools.send('Input.dispatchDragEvent', {
      type,
      x: x + 99,
      y: y + 99,
      data: { items: [], files, dragOperationsMask: 1 },
    });
}
