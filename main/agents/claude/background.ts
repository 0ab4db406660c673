import type { Observation } from '../adapter';
import type { TaskKind } from './transcript-lines';

export interface Background {
  started(id: string, kind: TaskKind, at: number): void;
  ended(id: string, at: number): void;
  /** All that ran at `at`. */
  listed(running: ReadonlyMap<string, TaskKind>, at: number): void;
  /** The CLI said that nothing ran at `at`, or nothing but shells. This catches tasks that end unannounced. */
  quiet(shells: boolean, at: number): void;
}

/** Subagents and background shells, from sources that arrive in any order. */
export function trackBackground({ emit, startedAt }: Pick<Observation, 'emit' | 'startedAt'>): Background {
  /** The newest word on each task. A null kind has ended. */
  const tasks = new Map<string, { kind: TaskKind | null; at: number }>();
  /** Any task that was last heard of before its kind's time here has ended. */
  const noneSince = { subagent: startedAt, shell: startedAt };
  /** When the CLI last said that a shell runs, which counts even if no source has named it. */
  let someShellAt = 0;
  /** Unset at first, so that a count which an earlier engine left is always replaced. */
  let shown: { subagents: number; shells: number; at: number } | undefined;

  function note(id: string, kind: TaskKind | null, at: number): void {
    if (at >= (tasks.get(id)?.at ?? 0)) tasks.set(id, { kind, at });
  }

  function endAll(kind: TaskKind, at: number): void {
    noneSince[kind] = Math.max(noneSince[kind], at);
  }

  function publish(at: number): void {
    for (const [id, task] of tasks) if (task.at < noneSince[task.kind ?? 'shell']) tasks.delete(id);
    const count = (kind: TaskKind): number => [...tasks.values()].filter((task) => task.kind === kind).length;
    const shells = Math.max(count('shell'), someShellAt > noneSince.shell ? 1 : 0);
    const next = { subagents: count('subagent'), shells, at: Math.max(at, shown?.at ?? startedAt) };
    if (next.subagents === shown?.subagents && next.shells === shown.shells) return;
    shown = next;
    emit({ type: 'background', ...next });
  }

  return {
    started(id, kind, at) {
      note(id, kind, at);
      publish(at);
    },
    ended(id, at) {
      note(id, null, at);
      publish(at);
    },
    listed(running, at) {
      for (const [id, kind] of running) note(id, kind, at);
      endAll('subagent', at);
      endAll('shell', at);
      publish(at);
    },
    quiet(shells, at) {
      endAll('subagent', at);
      if (shells) someShellAt = at;
      else endAll('shell', at);
      publish(at);
    },
  };
}
