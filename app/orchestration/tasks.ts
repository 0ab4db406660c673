import type { Facts } from '../agent/facts';
import { hasFinished } from '../agent/finished';
import { stateOf } from '../agent/state';
import { reachedCap } from '../budget/caps';
import type { TaskView } from '../protocol/orchestration';

/** A night's queue would otherwise leave a CLI, and its memory, for every task. */
const FINISHED_LEFT_RUNNING = 8;

export interface Task extends TaskView {
  readonly cwd: string;
  /** The branch that its worktree starts from. */
  readonly base: string;
  /** An account's id. */
  readonly account: string;
  /** As typed. */
  readonly budget: string;
  /** Empty once its agent has it. */
  readonly prompt: string;
  /** The time of the last halt after which it was told to go on. */
  readonly nudgedFor: number;
}

/** What the rules need to know of the rest. */
export interface Surroundings {
  /** Those of its agent, if it has one. */
  factsOf(task: Task): Facts | undefined;
  isStarting(task: Task): boolean;
  isLimited(account: string): boolean;
  parallel(project: string): number;
}

export type TaskStep = { readonly task: Task } & (
  | { readonly type: 'start' | 'rest' }
  | { readonly type: 'wait'; readonly reason: string }
  | { readonly type: 'end'; readonly phase: 'done' | 'stopped' }
  | { readonly type: 'nudge'; readonly halt: number }
);

export function planTasks(tasks: readonly Task[], around: Surroundings): TaskStep[] {
  const steps: TaskStep[] = [];
  const taken = new Map<string, number>();
  const take = ({ project, race }: Task): void => {
    if (race === null) taken.set(project, (taken.get(project) ?? 0) + 1);
  };

  for (const task of tasks) {
    const facts = around.factsOf(task);
    if (task.phase === 'waiting' && around.isStarting(task)) take(task);
    if (task.phase !== 'running' || !facts) continue;
    const step = follow(task, facts);
    if (step) steps.push(step);
    // One that fails or asks keeps its place, or else a cause that all share would run through the whole queue.
    if (step?.type !== 'end' && reachedCap(facts.caps)?.scope !== 'agent') take(task);
  }

  for (const task of tasks.filter((each) => each.phase === 'waiting' && !around.isStarting(each))) {
    const crowded = task.race === null && (taken.get(task.project) ?? 0) >= around.parallel(task.project);
    if (around.isLimited(task.account)) steps.push({ type: 'wait', task, reason: 'Its account is at a usage limit.' });
    else if (crowded) steps.push({ type: 'wait', task, reason: 'It waits for its turn.' });
    else {
      take(task);
      steps.push({ type: 'start', task });
    }
  }

  const untouched = tasks.filter(
    (task) => task.phase === 'done' && task.race === null && isUntouched(around.factsOf(task)),
  );
  return [...steps, ...untouched.slice(0, -FINISHED_LEFT_RUNNING).map((task) => ({ type: 'rest', task }) as const)];
}

function follow(task: Task, facts: Facts): TaskStep | null {
  const { process, error, queue, cutShort, launch } = facts;
  if (hasFinished(facts)) return { type: 'end', task, phase: 'done' };
  if (process.phase === 'exited') return process.reason === null ? { type: 'end', task, phase: 'stopped' } : null;
  const restartedAt = cutShort && stateOf(facts) === 'idle' ? launch?.startedAt : undefined;
  // The message waits in the agent's queue until the limit lifts.
  const halt = error?.kind === 'limited' ? error.at : restartedAt;
  return halt !== undefined && halt > task.nudgedFor && queue.length === 0 ? { type: 'nudge', task, halt } : null;
}

/** Whether ending its process would lose nothing, and undo nothing that the user did. */
function isUntouched(facts: Facts | undefined): boolean {
  if (!facts?.launch || stateOf(facts) !== 'idle' || !hasFinished(facts)) return false;
  const { unread, box, background, launch, lastTurnEndedAt } = facts;
  return unread && box.value === 'empty' && background.shells === 0 && launch.startedAt < lastTurnEndedAt;
}
