import { join } from 'node:path';
import { resourcesFolder } from '../transport/installation';

/** macOS tints an image whose name ends in Template to suit its menu bar. */
export function iconPath(name: 'window.png' | 'tray.png' | 'trayTemplate.png'): string {
  return join(resourcesFolder, 'icons', name);
}
