import { z } from 'zod';
import { MAX_ROUNDS } from '../orchestration/relay';
import { agent, message } from './params';

/** Waiting tasks share one file, which is rewritten whole. */
const MAX_TASK_CHARS = 100_000;

const rounds = `Choose from 1 to ${MAX_ROUNDS} rounds.`;
const task = z.object({ task: z.int('A task is named by its number.') });

export const orchestrationCalls = {
  /** Queues it for all of them or, if one cannot be sent it, for none. Returns their names. */
  'messages.broadcast': z.object({ agents: z.array(agent).min(1, 'Choose at least one agent.'), text: message }),

  /** Replaces the relay that `from` has. With `now`, its last reply goes first. */
  'relays.add': z.object({
    from: agent,
    to: agent,
    rounds: z.int(rounds).min(1, rounds).max(MAX_ROUNDS, rounds),
    back: z.boolean().optional(),
    note: message.optional(),
    now: z.boolean().optional(),
  }),
  /** Every relay that the agent takes part in. */
  'relays.remove': z.object({ agent }),

  /** One kind joins the project's queue. Several race: each starts now, on a task of its own. */
  'tasks.add': z.object({
    cwd: z.string(),
    prompt: z.string().max(MAX_TASK_CHARS, 'A task can have at most 100,000 characters.'),
    kinds: z.array(z.string()).min(1, 'Choose at least one CLI.').max(12, 'At most 12 can race.'),
    account: z.string().min(1).optional(),
    budget: z.string().optional(),
    /** Where `cwd` is. */
    machine: z.string().min(1).optional(),
  }),
  /** Takes it off the list. Its agent and worktree, if it has them, stay. */
  'tasks.remove': task,
  /** Puts one that waits, or that could not start, at the front of its queue. */
  'tasks.next': task,
  /** Ends a race: the other agents go to the archive. Their worktrees and branches stay. Returns their names. */
  'tasks.keep': task,
} as const;

export interface Relay {
  /** Agents' ids. */
  readonly from: string;
  readonly to: string;
  /** In each round, `to`'s answer also goes back to `from`. */
  readonly back: boolean;
  readonly rounds: number;
  /** Goes ahead of each of `from`'s replies. */
  readonly note: string;
  /** How many replies have gone, in either direction. */
  readonly passed: number;
  /** A turn that ended by this time is not passed on. */
  readonly since: number;
}

export const taskPhases = ['waiting', 'running', 'interrupted', 'stopped', 'done', 'failed'] as const;

export interface TaskView {
  readonly number: number;
  /** Its agent's too, once it has started. */
  readonly id: string;
  readonly project: string;
  /** Where it runs, or else where it was added. Null for this computer. */
  readonly machine: string | null;
  readonly kind: string;
  readonly title: string;
  /** The number of the first task in its race. */
  readonly race: number | null;
  /** `interrupted` and `stopped` are the user's doing, and last until its agent goes on. `failed`: no agent could start. */
  readonly phase: (typeof taskPhases)[number];
  /** Why it waits, or why it failed. */
  readonly detail: string | null;
}

export interface OrchestrationResults {
  'messages.broadcast': readonly string[];
  'tasks.add': readonly TaskView[];
  'tasks.keep': readonly string[];
}
