import type { Facts } from '../agent/facts';
import { hasFinished } from '../agent/finished';
import { stateOf } from '../agent/state';
import { reachedCap } from '../budget/caps';
import type { TaskView } from '../protocol/orchestration';
import { MINUTE } from '../quantities';
import type { Place } from './places';

/** A night's queue would otherwise leave a CLI, and its memory, for every task. */
const FINISHED_LEFT_RUNNING = 8;
/** People interrupt to correct an agent, and the next task must not take its place while they think. */
const TIME_TO_STEER = 2 * MINUTE;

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
  readonly now: number;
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
  | { readonly type: 'mark'; readonly phase: Task['phase'] }
  | { readonly type: 'look-again'; readonly at: number }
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
    if (!isUnderWay(task) || !facts) continue;
    const phase = phaseOf(task, facts, around.now);
    if (phase !== task.phase) steps.push({ type: 'mark', task, phase });
    if (phase !== 'running') continue;
    const step = keepGoing(task, facts);
    if (step) steps.push(step);
    // One that fails or asks keeps its place, or else a cause that all share would run through the whole queue.
    if (reachedCap(facts.caps)?.scope !== 'agent') hold(task);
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
  if (parallel === 0) return { type: 'wait', task, reason: 'Its queue is paused: tasks.parallel is 0.' };
  const listed = task.spreads ? around.places(task.project) : [];
  const places = listed.length > 0 ? listed : [{ machine: task.machine, limit: parallel, folder: null }];
  const load = ({ machine, limit }: Place): number =>
    holders.filter((other) => (listed.length > 0 ? other.machine === machine : other.project === task.project)).length /
    limit;
  const obstacles = places.map(({ machine }) => around.obstacle(task, machine));
  const [place] = places.filter((each, at) => !obstacles[at] && load(each) < 1).sort((a, b) => load(a) - load(b));
  if (place) return { type: 'start', task, place };
  return { type: 'wait', task, reason: (obstacles.every(Boolean) && obstacles[0]) || 'It waits for its turn.' };
}

/** Whether its agent has it and has not finished. */
export function isUnderWay({ phase }: TaskView): boolean {
  return phase === 'running' || phase === 'interrupted' || phase === 'stopped';
}

function phaseOf(task: Task, facts: Facts, now: number): Task['phase'] {
  if (hasFinished(facts)) return 'done';
  if (facts.process.phase === 'exited') return facts.process.reason === null ? 'stopped' : 'running';
  const leftAt = abandonedAt(facts);
  return leftAt !== null && (task.phase !== 'running' || now >= leftAt) ? 'interrupted' : 'running';
}

/** When an agent that the user has interrupted counts as left alone. Null for any other. */
function abandonedAt({ lastOutcome, turn, queue, cutShort, atCap, lastTurnEndedAt, lastKeyAt }: Facts): number | null {
  const interrupted = lastOutcome?.kind === 'interrupted' && !cutShort && atCap === null;
  if (!interrupted || turn?.promptAt || queue.length > 0) return null;
  return Math.max(lastTurnEndedAt, lastKeyAt) + TIME_TO_STEER;
}

/** The step for a running task. */
function keepGoing(task: Task, facts: Facts): TaskStep | null {
  // What the user has queued or drafted says better how to go on.
  const halt = facts.queue.length === 0 && facts.box.value !== 'draft' ? haltOf(facts) : null;
  if (halt !== null && halt > task.nudgedFor) return { type: 'nudge', task, halt };
  const at = facts.launch && abandonedAt(facts);
  return at === null ? null : { type: 'look-again', task, at };
}

/** The time of whatever other than the user has stopped its turn, if a message would set it going again. */
function haltOf(facts: Facts): number | null {
  const { error, launch, atCap, cutShort, lastSettledAt, summary } = facts;
  // A blank conversation would not know what to go on with.
  if (!launch || (launch.fresh && lastSettledAt < launch.startedAt && !summary)) return null;
  // The message waits in the agent's queue until the limit lifts.
  if (error?.kind === 'limited') return error.at;
  if (stateOf(facts) !== 'idle') return null;
  if (atCap === 'cut') return Math.max(launch.startedAt, lastSettledAt);
  return cutShort ? launch.startedAt : null;
}

/** Whether ending its process would lose nothing, and undo nothing that the user did. */
function isUntouched(facts: Facts | undefined): boolean {
  if (!facts?.launch || stateOf(facts) !== 'idle' || !hasFinished(facts)) return false;
  const { unread, box, background, launch, lastTurnEndedAt } = facts;
  return unread && box.value === 'empty' && background.shells === 0 && launch.startedAt < lastTurnEndedAt;
}
