import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { MINUTE } from '../../app/quantities';
import { Refusal } from '../../app/refusal';
import { appImageOf } from '../transport/app-image';
import { appFolder } from '../transport/installation';

/** About 100 MB on a slow line. With no network it fails at once. */
const DOWNLOAD_TIMEOUT = 5 * MINUTE;

/** A packaged app's command line runs on the app's own program, which knows where the app is. */
const packaged = appFolder.endsWith('.asar');

export function hasDisplay(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): boolean {
  return platform === 'darwin' || platform === 'win32' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

/** Chromium refuses to start as root with its sandbox on. */
export function electronArguments(): string[] {
  return [...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), ...(packaged ? [] : [appFolder])];
}

/**
 * The path of Electron's program, downloaded if need be. Throws a Refusal with the reason when there is none.
 * The package's own entry does the same, but prints a stack trace on failure and has no time limit.
 */
export function obtainElectron(): string {
  if (packaged) return appImageOf(process.execPath, process.env) ?? process.execPath;
  const folder = packageFolder();
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  const installed = (): string | undefined => {
    const record = join(folder, 'path.txt');
    const name = existsSync(record) ? readFileSync(record, 'utf8') : 'electron';
    return [join(override || join(folder, 'dist'), name)].find(existsSync);
  };
  if (!override && !installed()) {
    spawnSync(process.execPath, [join(folder, 'install.js')], { stdio: 'ignore', timeout: DOWNLOAD_TIMEOUT });
  }
  const binary = installed();
  if (binary) return binary;
  throw new Refusal(
    override
      ? `ELECTRON_OVERRIDE_DIST_PATH names ${override}, which holds no Electron`
      : 'Electron could not be downloaded ("npx install-electron" shows why)',
  );
}

function packageFolder(): string {
  try {
    return dirname(createRequire(join(appFolder, 'package.json')).resolve('electron'));
  } catch {
    throw new Refusal('the electron package is not installed');
  }
}
