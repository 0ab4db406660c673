import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { repository } from '../support/throwaway-home';
import { NEEDS_POSIX, test, useEveryPart } from './installed';

test.skip(process.platform === 'win32', NEEDS_POSIX);

/** With the caller's own cache and registry, but not what `npm run` says of the checkout. */
function npm(cwd: string, ...args: string[]) {
  const own = Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name),
  );
  return execFileSync('npm', args, { cwd, env: Object.fromEntries(own), encoding: 'utf8', stdio: 'pipe' }).trim();
}

const sources = {
  tarball: (folder: string) => join(folder, npm(repository, 'pack', '--silent', '--pack-destination', folder)),
  // It holds the last commit, and no change since.
  'git URL': () => `git+${pathToFileURL(repository)}#${execFileSync('git', ['rev-parse', 'HEAD']).toString().trim()}`,
};

for (const [name, source] of Object.entries(sources)) {
  test(`installed from a ${name}, bellows opens the app and does the main job`, async ({ user, page }) => {
    const prefix = join(user.home, 'my tools');
    npm(user.home, 'install', '--global', '--prefix', prefix, source(user.home));
    const installed = join(prefix, 'lib', 'node_modules', 'bellows');
    expect(readdirSync(installed).sort()).toEqual([
      'LICENSE',
      'README.md',
      'dist',
      'node_modules',
      'package.json',
      'resources',
    ]);
    expect(existsSync(join(installed, 'node_modules', 'electron', 'install.js'))).toBe(true);
    expect(readdirSync(join(installed, 'node_modules')).join()).not.toMatch(/anthropic|openai|playwright|vite/);

    const command = join(prefix, 'bin', 'bellows');
    symlinkSync(process.execPath, join(prefix, 'bin', 'node'));
    user.env.PATH = `${join(prefix, 'bin')}:${user.env.PATH}`;
    expect(await user.start(command, [], /^Bellows is open|cannot run/)).toBe('Bellows is open.');
    await user.run(command, 'set', 'browser.serve', 'on');
    await page.goto((await user.run(command, 'serve')).trim());
    await useEveryPart(page, user, command);
  });
}
