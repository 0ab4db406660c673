import { spawn } from 'node-pty';
import type { TerminalListener, TerminalProcess, TerminalSize } from '../machines/machine';
import { endProcessTree } from '../machines/process-tree';
import type { Spawnable } from '../machines/spawnable';
import { freeConsole } from '../machines/windows-console';

/** Runs a program on a pseudo-terminal of our own. It ends when the engine does. */
export async function openPty(
  { file, args, options }: Spawnable,
  size: TerminalSize,
  listener: TerminalListener,
): Promise<TerminalProcess> {
  const pty = spawn(file, options.windowsVerbatimArguments ? args.join(' ') : args, {
    ...size,
    name: options.env.TERM,
    cwd: options.cwd,
    env: options.env,
    // The system's own ConPTY can hang when a program is ended soon after it starts.
    useConptyDll: true,
  });
  let open = true;
  pty.onData(listener.data);
  const exited = new Promise<void>((resolve) => {
    pty.onExit(({ exitCode, signal }) => {
      open = false;
      if (process.platform === 'win32') freeConsole(pty);
      listener.exit(signal ? 128 + signal : exitCode);
      resolve();
    });
  });

  // On Windows the program starts a moment later, and has no pid until ConPTY's first output.
  if (pty.pid === 0) await Promise.race([exited, new Promise((resolve) => pty.onData(resolve))]);

  const write = (data: string): void => {
    if (open) pty.write(data);
  };

  return {
    pid: pty.pid,
    write,
    answer: write,
    resize({ cols, rows }) {
      try {
        pty.resize(cols, rows);
      } catch {
        open = false; // The terminal closes a moment before its exit is reported.
      }
    },
    pause: () => pty.pause(),
    resume: () => pty.resume(),
    async kill() {
      if (open) await endProcessTree(pty.pid);
      // ConPTY tells of no exit while an orphan, which is in no tree, still holds its console.
      if (open && process.platform === 'win32') pty.kill();
      await exited;
    },
  };
}
