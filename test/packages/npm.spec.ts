import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { repository } from '../support/throwaway-home';
import { NEEDS_POSIX, test, useEveryPart } from './installed';

test.skip(process.platform === 'win32', NEEDS_POSIX);

/** With the caller's own cache and registry, but not what `npm run` says of the checkout. */
function npm(cwd: string, ...args: string[]) {
  const own = Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_(local_prefix|loglevel))/.test(name),
  );
  return execFileSync('npm', args, { cwd, env: Object.fromEntries(own), encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** Each installs under `prefix`, and returns the folders of the package, its dependencies and its command. */
const installs = {
  tarball(prefix: string) {
    const tarball = join(prefix, npm(repository, 'pack', '--silent', '--pack-destination', prefix));
    npm(prefix, 'install', '--global', '--prefix', prefix, tarball);
    const installed = join(prefix, 'lib', 'node_modules', 'bellows');
    return { installed, modules: join(installed, 'node_modules'), bin: join(prefix, 'bin') };
  },
  // Of the last commit, with no change since. With --global, npm would not give it what it needs to build.
  'git URL'(prefix: string) {
    const commit = execFileSync('git', ['rev-parse', 'HEAD'], { cwd: repository, encoding: 'utf8' }).trim();
    writeFileSync(join(prefix, 'package.json'), '{}');
    npm(prefix, 'install', `git+${pathToFileURL(repository)}#${commit}`);
    const modules = join(prefix, 'node_modules');
    return { installed: join(modules, 'bellows'), modules, bin: join(modules, '.bin') };
  },
};

for (const [name, install] of Object.entries(installs)) {
  test(`installed from a ${name}, bellows opens the app and does the main job`, async ({ user, page }) => {
    const prefix = join(user.home, 'my tools');
    mkdirSync(prefix);
    const { installed, modules, bin } = install(prefix);
    const own = readdirSync(installed).filter((entry) => entry !== 'node_modules');
    expect(own.sort()).toEqual(['LICENSE', 'README.md', 'dist', 'package.json', 'resources']);
    expect(readdirSync(modules)).toContain('electron');
    expect(readdirSync(modules).join()).not.toMatch(/anthropic|openai|playwright|vite/);

    const command = join(bin, 'bellows');
    symlinkSync(process.execPath, join(bin, 'node'));
    user.env.PATH = `${bin}:${user.env.PATH}`;
    expect(await user.start(command, [], /^Bellows is open|cannot run/)).toBe('Bellows is open.');
    await user.run(command, 'set', 'browser.serve', 'on');
    await page.goto((await user.run(command, 'serve')).trim());
    await useEveryPart(page, user, command);
  });
}
