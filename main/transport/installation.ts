import { join } from 'node:path';
import { version } from '../../package.json';
import type { Host } from '../engine/host';
import type { Environment } from '../machines/machine';

/** Both hosts run as bundles in `dist/PART`. */
export const appFolder = join(__dirname, '..', '..');
export const pagesFolder = join(appFolder, 'dist', 'renderer');
/** A packaged app keeps these beside its archive, where any program can read them. */
export const resourcesFolder = join(appFolder.replace(/\.asar$/, '.asar.unpacked'), 'resources');

/** The desktop app prints this line once its window is up, which tells `bellows` that it need not serve instead. */
export const DESKTOP_READY = 'Bellows is open.';

/** What every host tells the engine. */
export function hostBasics(home: string): Host {
  return { home, resources: resourcesFolder, pages: pagesFolder, version, env: { ...process.env } as Environment };
}

export const QUIT_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The handler stays, so that a second Ctrl+C cannot cut a clean close short. */
export function onQuitSignal(quit: () => void): void {
  for (const signal of QUIT_SIGNALS) process.on(signal, quit);
}
