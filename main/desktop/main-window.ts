import { join } from 'node:path';
import { BrowserWindow, dialog, type MessageBoxOptions, nativeTheme, type WebFrameMain } from 'electron';
import { SECOND } from '../../app/quantities';
import { appFolder } from '../transport/installation';
import { showBadge } from './badge';
import { iconPath } from './icons';
import { PAGE_URL } from './pages';
import { recallBounds, rememberBounds } from './window-bounds';

/** A page that crashes as it loads is tried again at this pace, and not in a tight loop. */
const RELOAD_DELAY = SECOND;

/** The app's one window. Closing it only hides it, and the agents go on. */
export class MainWindow {
  #window: BrowserWindow | undefined;
  #waiting = 0;

  async open(): Promise<void> {
    const { bounds, maximized } = recallBounds();
    const window = new BrowserWindow({
      ...bounds,
      minWidth: 640,
      minHeight: 400,
      title: 'Bellows',
      icon: iconPath('window.png'),
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#121214' : '#f4f4f5',
      webPreferences: {
        preload: join(appFolder, 'dist', 'preload', 'preload.js'),
        sandbox: true,
        contextIsolation: true,
        nodeIntegration: false,
        webviewTag: false,
        spellcheck: false,
      },
    });
    this.#window = window;
    if (maximized) window.maximize();
    // A hidden window loses its taskbar button, and the badge with it.
    window.on('show', () => showBadge(this.#waiting, window));
    showBadge(this.#waiting, window);
    window.on('close', (event) => {
      event.preventDefault();
      this.hide();
    });
    window.webContents.on('render-process-gone', () => setTimeout(() => window.webContents.reload(), RELOAD_DELAY));
    await window.loadURL(PAGE_URL);
  }

  /** Windows tells only a window that the user is signing out or shutting down. */
  onSessionEnd(listener: () => void): void {
    this.#window?.on('session-end', listener);
  }

  get inFront(): boolean {
    return this.#window?.isFocused() ?? false;
  }

  /** Says on the app's icon how many agents need the user. */
  badge(waiting: number): void {
    if (waiting === this.#waiting) return;
    this.#waiting = waiting;
    showBadge(waiting, this.#window);
  }

  show(): void {
    if (this.#window?.isMinimized()) this.#window.restore();
    this.#window?.show();
  }

  hide(): void {
    const window = this.#window;
    if (!window) return;
    rememberBounds(window);
    // macOS leaves a black screen behind a window that hides while it fills one.
    if (window.isFullScreen()) window.once('leave-full-screen', () => window.hide()).setFullScreen(false);
    else window.hide();
  }

  /** Scales the whole page by a fifth, or with 0 not at all. Chromium remembers it. */
  zoom(step: number): void {
    const contents = this.#window?.webContents;
    contents?.setZoomLevel(step && contents.getZoomLevel() + step);
  }

  /** Whether a frame is this window's own top frame. */
  holds(frame: WebFrameMain | null): boolean {
    return frame === this.#window?.webContents.mainFrame;
  }

  async chooseFolder(): Promise<string | null> {
    if (!this.#window) return null;
    const { filePaths } = await dialog.showOpenDialog(this.#window, {
      properties: ['openDirectory', 'createDirectory'],
    });
    return filePaths[0] ?? null;
  }

  /** Returns the index of the button chosen. */
  async ask(question: MessageBoxOptions): Promise<number> {
    this.show();
    const answer = this.#window ? dialog.showMessageBox(this.#window, question) : dialog.showMessageBox(question);
    return (await answer).response;
  }
}
