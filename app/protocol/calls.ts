import { z } from 'zod';
import { type AccountResults, accountCalls } from './accounts';
import { type UsageResults, usageCalls } from './usage';
import { type AgentView, agentStates, type InstalledKind, type RecentConversation, type WorkspaceView } from './views';

/** Far above any prompt that a CLI takes as a paste, and small enough to store on every change. */
export const MAX_MESSAGE_CHARS = 1_000_000;

/** An agent's name or id. */
const agent = z.string().min(1);
const ofAgent = z.object({ agent });
const nothing = z.object({});
const message = z.string().max(MAX_MESSAGE_CHARS, 'A message can have at most 1,000,000 characters.');
const cells = z.int().min(2).max(1000);

/** Every call that a client can make, with its parameters. Folders are absolute, or start with `~`. */
export const calls = {
  ...accountCalls,
  ...usageCalls,

  /** Returns the workspace, and sends `patch`, `notice` and `command` messages from then on. */
  'workspace.watch': nothing,
  'workspace.saveLayout': z.object({ layout: z.json() }),
  'workspace.dismissProblem': z.object({ problem: z.string() }),
  /** A window reports these whenever they change. They decide where notices go and what colours a CLI is told of. */
  'window.report': z.object({ inFront: z.boolean(), focusedAgent: z.string().nullable(), dark: z.boolean() }),

  'kinds.detect': nothing,
  'conversations.recent': z.object({ kind: z.string(), cwd: z.string() }),
  /** Only a project with no agent outside the archive. */
  'projects.remove': z.object({ folder: z.string() }),

  'agents.list': nothing,
  'agents.create': z.object({
    kind: z.string(),
    cwd: z.string(),
    name: z.string().optional(),
    args: z.array(z.string()).optional(),
    env: z.record(z.string(), z.string()).optional(),
    prompt: message.optional(),
    resume: z.string().min(1).optional(),
    /** An account's name or id. */
    account: z.string().min(1).optional(),
    /** A size such as `500k`, or dollars such as `$5`. */
    budget: z.string().optional(),
    backend: z.enum(['pty']).optional(),
  }),
  'agents.rename': z.object({ agent, name: z.string() }),
  'agents.duplicate': ofAgent,
  'agents.stop': ofAgent,
  /** Resumes its conversation unless `fresh`. Also brings an agent back from the archive. */
  'agents.restart': z.object({ agent, fresh: z.boolean().optional() }),
  'agents.archive': ofAgent,
  'agents.markRead': ofAgent,
  'agents.lastReply': ofAgent,
  'agents.openInEditor': ofAgent,
  /** `idle` also waits for the queue to be answered. `timeout` is in milliseconds. */
  'agents.wait': z.object({ agent, state: z.enum(agentStates), timeout: z.number().nonnegative().optional() }),

  /** Returns once the message is stored. */
  'messages.send': z.object({ agent, text: message }),
  'messages.withdraw': z.object({ agent, id: z.string() }),
  /** Queues an unconfirmed message again. */
  'messages.resend': z.object({ agent, id: z.string() }),

  /** Compacts as soon as typing is safe. During a notice it is the Now button. */
  'compaction.request': ofAgent,
  /** Drops a requested compaction, and holds off automatic ones until the next turn ends. */
  'compaction.skip': ofAgent,

  /** Raises the cap that holds an agent to `limit`, as typed, and tells it to go on if its turn was cut short. */
  'budget.raise': z.object({ agent, limit: z.string() }),

  /** A null value removes the setting from that scope. */
  'settings.set': z.object({
    key: z.string(),
    value: z.string().nullable(),
    scope: z.object({ agent: agent.optional(), project: z.string().optional(), kind: z.string().optional() }),
  }),
  /** Null restores the default. */
  'shortcuts.set': z.object({ command: z.string(), keys: z.string().nullable() }),

  /** Sends a `screen` message, then `output` and `resized`, across restarts of the agent, until unwatched. */
  'terminal.watch': ofAgent,
  'terminal.unwatch': ofAgent,
  /** Says that `chars` more of `screen` and `output` data are parsed. A view that falls behind gets a new `screen`. */
  'terminal.parsed': z.object({ agent, chars: z.int().nonnegative() }),
  /** Asks for a size. The view takes its real size from `screen` and `resized`. */
  'terminal.resize': z.object({ agent, cols: cells, rows: cells }),
  /** The user's own input. */
  'terminal.input': z.object({ agent, data: z.string() }),
  'terminal.text': ofAgent,

  'host.chooseFolder': nothing,
  /** Brings the desktop window forward. */
  'host.show': nothing,
  /** The address of the browser edition, token included, where this engine serves one. */
  'host.address': nothing,
} as const;

/** The calls that return something. */
interface Results extends AccountResults, UsageResults {
  'workspace.watch': WorkspaceView;
  'kinds.detect': readonly InstalledKind[];
  'conversations.recent': readonly RecentConversation[];
  /** Without the archive. */
  'agents.list': readonly AgentView[];
  'agents.create': AgentView;
  'agents.duplicate': AgentView;
  'agents.lastReply': string | null;
  'agents.wait': AgentView;
  'terminal.text': string;
  'host.chooseFolder': string | null;
  /** False when this engine has no desktop window. */
  'host.show': boolean;
  'host.address': string | null;
}

export type Method = keyof typeof calls;
export type Params<M extends Method> = z.infer<(typeof calls)[M]>;
// biome-ignore lint/suspicious/noConfusingVoidType: this is a return type
export type Result<M extends Method> = M extends keyof Results ? Results[M] : void;
