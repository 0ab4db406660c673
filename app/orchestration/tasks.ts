import type { Facts } from '../agent/facts';
import { hasFinished } from '../agent/finished';
import { stateOf } from '../agent/state';
import { reachedCap } from '../budget/caps';
import type { TaskView } from '../protocol/orchestration';
import type { Place } from './places';

/** A night's queue would otherwise leave a CLI, and its memory, for every task. */
const FINISHED_LEFT_RUNNING = 8;

export interface Task extends TaskView {
  readonly cwd: string;
  /** The branch that its worktree starts from. */
  readonly base: string;
  /** An account's id. */
  readonly account: string;
  /** Whether it may go to any of its project's machines. */
  readonly spreads: boolean;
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
  /** Why it cannot start on that machine now. */
  obstacle(task: Task, machine: string | null): string | null;
  places(project: string): readonly Place[];
  parallel(project: string): number;
}

export type TaskStep = { readonly task: Task } & (
  | { readonly type: 'start'; readonly place: Place }
  | { readonly type: 'rest' }
  | { readonly type: 'wait'; readonly reason: string }
  | { readonly type: 'end'; readonly phase: 'done' | 'stopped' }
  | { readonly type: 'nudge'; readonly halt: number }
);

export function planTasks(tasks: readonly Task[], around: Surroundings): TaskStep[] {
  const steps: TaskStep[] = [];
  /** The queued tasks that hold a place. */
  const holders: Task[] = [];
  const hold = (task: Task): unknown => task.race === null && holders.push(task);

  for (const task of tasks) {
    const facts = around.factsOf(task);
    if (task.phase === 'waiting' && around.isStarting(task)) hold(task);
    if (task.phase !== 'running' || !facts) continue;
    const step = follow(task, facts);
    if (step) steps.push(step);
    // One that fails or asks keeps its place, or else a cause that all share would run through the whole queue.
    if (step?.type !== 'end' && reachedCap(facts.caps)?.scope !== 'agent') hold(task);
  }

  for (const task of tasks.filter((each) => each.phase === 'waiting' && !around.isStarting(each))) {
    const step = findPlace(task, holders, around);
    if (step.type === 'start') hold({ ...task, machine: step.place.machine });
    steps.push(step);
  }

  const untouched = tasks.filter(
    (task) => task.phase === 'done' && task.race === null && isUntouched(around.factsOf(task)),
  );
  return [...steps, ...untouched.slice(0, -FINISHED_LEFT_RUNNING).map((task) => ({ type: 'rest', task }) as const)];
}

/** The least busy that has room. A machine's limit counts every project's tasks, and `parallel` those of one. */
function findPlace(task: Task, holders: readonly Task[], around: Surroundings): TaskStep {
  const parallel = task.race === null ? around.parallel(task.project) : Number.POSITIVE_INFINITY;
  const listed = task.spreads && parallel > 0 ? around.places(task.project) : [];
  const places = listed.length > 0 ? listed : [{ machine: task.machine, limit: parallel, folder: null }];
  const load = ({ machine, limit }: Place): number =>
    holders.filter((other) => (listed.length > 0 ? other.machine === machine : other.project === task.project)).length /
    limit;
  const obstacles = places.map(({ machine }) => around.obstacle(task, machine));
  const [place] = places.filter((each, at) => !obstacles[at] && load(each) < 1).sort((a, b) => load(a) - load(b));
  if (place) return { type: 'start', task, place };
  return { type: 'wait', task, reason: (obstacles.every(Boolean) && obstacles[0]) || 'It waits for its turn.' };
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
