import type { IPty } from 'node-pty';

interface WindowsPty extends IPty {
  readonly _agent: { readonly _conoutSocketWorker: { dispose(): void } };
}

/**
 * Frees an ended terminal on Windows. node-pty reads each on a thread of its own, of some 13 MB, and stops that only for
 * one that prints something after being killed. It has no public way, and its version is pinned.
 */
export function freeConsole(pty: IPty): void {
  pty.kill();
  (pty as WindowsPty)._agent._conoutSocketWorker.dispose();
}
