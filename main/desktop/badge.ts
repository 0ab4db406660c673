import { app, type BrowserWindow, type NativeImage, nativeImage } from 'electron';

const SIZE = 32;
/** The accent colour, in a bitmap's order: blue, green, red, alpha. */
const COLOUR = [0x3d, 0x8a, 0xff, 0xff];

function dot(): NativeImage {
  const radius = SIZE / 2;
  const pixels = Array.from({ length: SIZE * SIZE }, (_, at) => {
    const distance = Math.hypot((at % SIZE) + 0.5 - radius, Math.floor(at / SIZE) + 0.5 - radius);
    const cover = Math.min(1, Math.max(0, radius - 2 - distance));
    return COLOUR.map((channel) => Math.round(channel * cover));
  });
  return nativeImage.createFromBitmap(Buffer.from(pixels.flat()), { width: SIZE, height: SIZE });
}

/** Marks the app's icon in the dock or taskbar. Windows has no count, only a small image over a window's button. */
export function showBadge(waiting: number, window: BrowserWindow | undefined): void {
  if (process.platform !== 'win32') app.setBadgeCount(waiting);
  else if (waiting === 0) window?.setOverlayIcon(null, '');
  else window?.setOverlayIcon(dot(), `Needs you: ${waiting}`);
}
