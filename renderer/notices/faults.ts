import { describeFault } from '../../app/fault';
import { tell } from '../engine/connection';

/** Sends the page's uncaught errors to the engine's log. */
export function reportFaults(): void {
  const report = (error: unknown): void => tell('window.fault', { fault: describeFault(error, location.origin) });
  // One with no error is only the browser's remark, as on a ResizeObserver that took two frames.
  window.addEventListener('error', ({ error }) => error && report(error));
  window.addEventListener('unhandledrejection', ({ reason }) => report(reason));
}
