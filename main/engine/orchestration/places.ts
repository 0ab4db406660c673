import { posix } from 'node:path';
import { sameName } from '../../../app/agent/names';
import { stateOf } from '../../../app/agent/state';
import { isFull } from '../../../app/compaction/limit';
import type { Place } from '../../../app/orchestration/places';
import type { Task } from '../../../app/orchestration/tasks';
import { placeOfProject } from '../../../app/projects';
import { resolveSetting } from '../../../app/settings/resolve';
import { isInside } from '../../machines/folders';
import { stepsBetween } from '../../machines/paths';
import type { Agent } from '../agent/agent';
import { type Context, reach } from '../context';

/** With each machine's name as it is kept. One that there is not fails at its first task, and says so then. */
export function placesOf({ settings, sites }: Context, project: string): Place[] {
  const kept = (typed: string): string => sites.views.find(({ name }) => sameName(name, typed))?.name ?? typed;
  const places = resolveSetting('tasks.machines', settings.scopes, { project }).value;
  return places.map((place) => ({ ...place, machine: place.machine && kept(place.machine) }));
}

/** The folder from which a task's worktree is made, given the repository's on another machine. */
export async function folderFor(context: Context, task: Task, there: string | null): Promise<string> {
  const { cwd } = task;
  const project = placeOfProject(task.project).folder;
  if (there !== null) return posix.join(there, ...(isInside(project, cwd) ? stepsBetween(project, cwd) : []));
  // It may have been added from a worktree that has since been removed, which leaves its base branch.
  return (await (await reach(context, task.machine)).machine.stat(cwd)) ? cwd : project;
}

/** Returns the test of whether a task would meet a usage limit on a machine. Elsewhere it has that machine's login. */
export function limitsAmong(
  { limits, clock }: Context,
  agents: readonly Agent[],
): (task: Task, machine: string | null) => boolean {
  const limited = agents.filter(({ facts }) => stateOf(facts) === 'limited').map(({ record }) => record);
  return ({ account, kind, machine: own }, machine) => {
    if (machine !== own) return limited.some((other) => other.machine === machine && other.kind === kind);
    return isFull(limits.mainOf(account), clock.now()) || limited.some((other) => other.account === account);
  };
}
