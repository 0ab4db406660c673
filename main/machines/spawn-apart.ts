import { type ChildProcess, type IOType, type SpawnOptions, spawn } from 'node:child_process';
import { closeSync, openSync, readdirSync } from 'node:fs';

/**
 * Starts a program that may outlive Bellows, and hands it none of our descriptors. On Linux, Chromium leaves its own to
 * be inherited, and its helper processes wait for those to close. Node cannot close them, so /dev/null takes their places.
 */
export function spawnApart(file: string, args: readonly string[], options: SpawnOptions, io: IOType): ChildProcess {
  if (process.platform !== 'linux' || !process.versions.electron) return spawn(file, args, { ...options, stdio: io });
  const open = new Set(readdirSync('/proc/self/fd').map(Number));
  const nothing = openSync('/dev/null', 'r');
  try {
    const others = Array.from({ length: Math.max(...open) - 2 }, (_, at) => (open.has(at + 3) ? nothing : 'ignore'));
    return spawn(file, args, { ...options, stdio: [io, io, io, ...others] });
  } finally {
    closeSync(nothing);
  }
}
