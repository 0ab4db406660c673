import { app } from 'electron';
import type { RunLog } from '../run-log';
import type { MainWindow } from './main-window';

/** Electron's own answer to an uncaught error is a box that stops this thread, and so the engine, until it is closed. */
export function surviveFaults(log: RunLog, window: MainWindow): void {
  let told = false;
  process.on('uncaughtException', (error) => {
    console.error(error);
    if (told) return;
    told = true;
    const detail = `Your agents are still running. If something stops working, restart Bellows. To report it, attach ${log.path}.`;
    void window.ask({ type: 'error', message: 'Bellows ran into a fault', detail });
  });
  process.on('unhandledRejection', (error) => {
    console.error(error);
    log.fault('unhandled', error);
  });
  app.on('render-process-gone', (_event, _contents, { reason }) => log.note(`the window's process ended: ${reason}`));
  app.on('child-process-gone', (_event, { type, reason }) => log.note(`the ${type} process ended: ${reason}`));
}
