import type { Machine } from '../../machines/machine';

/** The first with `new-window -e` and a way to pause one pane. */
export const OLDEST_TMUX = 3.2;
const VERSION_TIMEOUT = 5000;

export interface FoundTmux {
  readonly file: string;
  /** As it prints it, such as `3.3a`. */
  readonly label: string;
  readonly version: number;
}

/** The tmux on the login shell's `PATH`, however old. */
export async function findTmux(machine: Machine): Promise<FoundTmux | null> {
  if (machine.platform === 'win32') return null;
  const env = await machine.environment();
  const file = await machine.which('tmux', env);
  if (!file) return null;
  const { stdout } = await machine.run({ file, args: ['-V'], env }, VERSION_TIMEOUT);
  const label = /\d+\.\d+\w?/.exec(stdout)?.[0];
  return label ? { file, label, version: Number.parseFloat(label) } : null;
}
