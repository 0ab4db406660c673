import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { windowsProcesses } from './windows-processes';

export interface ProcessEntry {
  readonly pid: number;
  readonly parent: number;
  /** Its session on Linux, its process group on macOS: either outlives the parent. */
  readonly leader: number;
  /** Tells it from a later process with the same pid. */
  readonly started: string;
}

export const PS_ARGUMENTS = ['-A', '-o', 'pid=,ppid=,pgid=,stat=,lstart='];

/** Every live process. */
export async function processTable(): Promise<ProcessEntry[]> {
  if (process.platform === 'linux') {
    return readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) ? linuxEntry(Number(name)) : []));
  }
  if (process.platform === 'win32') return windowsProcesses();
  const { stdout } = await promisify(execFile)('/bin/ps', PS_ARGUMENTS);
  return parsePsTable(stdout);
}

export function parsePsTable(text: string): ProcessEntry[] {
  return [...text.matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z ]\S* +(.*)$/gm)].map(
    ([, pid, parent, leader, started = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      leader: Number(leader),
      started,
    }),
  );
}

export async function processStamp(pid: number): Promise<string | undefined> {
  const entries = process.platform === 'linux' ? linuxEntry(pid) : await processTable();
  return entries.find((entry) => entry.pid === pid)?.started;
}

function linuxEntry(pid: number): ProcessEntry[] {
  try {
    return parseLinuxTable(readFileSync(`/proc/${pid}/stat`, 'latin1').replace(/\n(?!$)/g, ' '));
  } catch {
    return []; // It ended since the listing.
  }
}

/** Reads `/proc/PID/stat` files, a line each. */
export function parseLinuxTable(text: string): ProcessEntry[] {
  // The fields follow the program's name, which may itself hold spaces and brackets.
  return [...text.matchAll(/^(\d+) \([^\n]*\) ([^Z] [^)\n]*)$/gm)].map(([, pid, rest = '']) => {
    const fields = rest.split(' ');
    return { pid: Number(pid), parent: Number(fields[1]), leader: Number(fields[3]), started: fields[19] ?? '' };
  });
}
