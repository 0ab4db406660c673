import { execFile } from 'node:child_process';
import { win32 } from 'node:path';
import { promisify } from 'node:util';
import type { ProcessEntry } from './process-table';

const QUERY =
  "Get-CimInstance Win32_Process | Where-Object CreationDate | ForEach-Object { $_.ProcessId,$_.ParentProcessId,$_.CreationDate.ToFileTime() -join ' ' }";

export async function windowsProcesses(): Promise<ProcessEntry[]> {
  // Given a bare name, Windows would look in the working folder first.
  const file = win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32/WindowsPowerShell/v1.0/powershell.exe');
  const args = ['-NoProfile', '-NonInteractive', '-Command', QUERY];
  return parseWindowsTable((await promisify(execFile)(file, args, { windowsHide: true })).stdout);
}

/**
 * Windows gives an orphan no new parent, and soon reuses the old one's pid. So a parent that is younger than its child
 * is a stranger, whose end must not take the child with it. Pid 0 is no process.
 */
export function parseWindowsTable(text: string): ProcessEntry[] {
  const rows = [...text.matchAll(/^([1-9]\d*) (\d+) (\d+)/gm)];
  const starts = new Map(rows.map(([, pid, , started = '']) => [pid, BigInt(started)]));
  return rows.map(([, pid, parent, started = '']) => {
    const parentStart = starts.get(parent);
    const isTrue = parentStart !== undefined && parentStart <= BigInt(started);
    return { pid: Number(pid), parent: isTrue ? Number(parent) : 0, leader: Number(pid), started };
  });
}
