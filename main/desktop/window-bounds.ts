import { app, type BrowserWindow, type Rectangle, screen } from 'electron';
import ElectronStore from 'electron-store';
import { z } from 'zod';

const VERSION = 1;
const saved = z.object({
  version: z.literal(VERSION),
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() }),
  maximized: z.boolean(),
});

const openStore = (): ElectronStore =>
  new ElectronStore({ cwd: app.getPath('userData'), name: 'window', clearInvalidConfig: true });

/** Where the window last was. Its position is dropped when the display that it was on has gone. */
export function recallBounds(): { bounds: Partial<Rectangle>; maximized: boolean } {
  const { data } = saved.safeParse(openStore().store);
  if (!data) return { bounds: { width: 1440, height: 900 }, maximized: false };
  const { bounds, maximized } = data;
  const visible = screen.getAllDisplays().some(({ workArea }) => overlap(workArea, bounds));
  return { bounds: visible ? bounds : { width: bounds.width, height: bounds.height }, maximized };
}

export function rememberBounds(window: BrowserWindow): void {
  try {
    openStore().store = { version: VERSION, bounds: window.getNormalBounds(), maximized: window.isMaximized() };
  } catch (error) {
    // A full disk must not keep the window from closing.
    console.error(error);
  }
}

function overlap(a: Rectangle, b: Rectangle): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
