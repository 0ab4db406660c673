import { z } from 'zod';
import { FAULT } from '../fault';
import type { CliDefinition } from '../settings/cli-definition';
import { type AccountResults, accountCalls } from './accounts';
import { type BrowserResults, browserCalls } from './browsers';
import { type CarryOverResults, carryOverCalls } from './carry-over';
import { type ChatResults, chatCalls } from './chat';
import { type CompactionResults, compactionCalls } from './compaction';
import { type ConversationResults, conversationCalls } from './conversation';
import { type GitResults, gitCalls } from './git';
import { type MachineResults, machineCalls } from './machines';
import { type McpResults, mcpCalls, peerCalls } from './mcp';
import { type OrchestrationResults, orchestrationCalls } from './orchestration';
import { agent, machine, message, nothing, ofAgent, scope } from './params';
import { type TerminalResults, terminalCalls } from './terminal';
import { type UsageResults, usageCalls } from './usage';
import {
  type AgentView,
  agentStates,
  backendNames,
  type InstalledKind,
  type RecentConversation,
  type Variable,
  type WorkspaceView,
} from './views';

/** Every call that a client can make, with its parameters. Folders are absolute, or start with `~`. */
export const calls = {
  ...accountCalls,
  ...orchestrationCalls,
  ...machineCalls,
  ...usageCalls,
  ...terminalCalls,
  ...browserCalls,
  ...conversationCalls,
  ...carryOverCalls,
  ...compactionCalls,
  ...gitCalls,
  ...mcpCalls,
  ...peerCalls,
  ...chatCalls,

  /** Returns the workspace, and sends `patch`, `notice` and `command` messages from then on. */
  'workspace.watch': nothing,
  'workspace.saveLayout': z.object({ layout: z.json() }),
  'workspace.dismissProblem': z.object({ problem: z.string() }),
  /** A window reports these whenever they change. They decide where notices go and what colours a CLI is told of. */
  'window.report': z.object({ inFront: z.boolean(), focusedAgent: z.string().nullable(), dark: z.boolean() }),
  'window.ping': nothing,
  /** For the log: an error that the page did not catch, in the words of `describeFault`. */
  'window.fault': z.object({ fault: z.string().regex(FAULT) }),

  'kinds.list': nothing,
  /** With `versions` false, it starts no program. */
  'kinds.detect': z.object({ versions: z.boolean().optional(), machine }),
  'kinds.definitions': nothing,
  /** Running agents take a changed definition from their next start. */
  'kinds.define': z.object({ name: z.string(), definition: z.unknown(), replace: z.boolean().optional() }),
  /** Only one that no agent outside the archive needs. */
  'kinds.remove': z.object({ name: z.string() }),
  'conversations.recent': z.object({
    kind: z.string(),
    cwd: z.string(),
    account: z.string().min(1).optional(),
    machine,
  }),
  /** The project that holds a folder, which may be `MACHINE:FOLDER`. */
  'projects.find': z.object({ folder: z.string() }),
  /** Only a project with no agent outside the archive. */
  'projects.remove': z.object({ folder: z.string() }),

  'agents.list': nothing,
  'agents.get': ofAgent,
  'agents.create': z.object({
    kind: z.string(),
    cwd: z.string(),
    machine,
    name: z.string().optional(),
    args: z.array(z.string()).optional(),
    env: z.record(z.string(), z.string()).optional(),
    prompt: message.optional(),
    resume: z.string().min(1).optional(),
    /** An account's name or id. */
    account: z.string().min(1).optional(),
    /** A size such as `500k`, or dollars such as `$5`. */
    budget: z.string().optional(),
    /** MCP servers to turn on for it. */
    mcp: z.array(z.string()).optional(),
    backend: z.enum(backendNames).optional(),
    /** Gives it a new branch and worktree. Either name implies it; `base` is otherwise the branch at `cwd`. */
    worktree: z.boolean().optional(),
    branch: z.string().optional(),
    base: z.string().optional(),
  }),
  'agents.rename': z.object({ agent, name: z.string() }),
  'agents.duplicate': ofAgent,
  'agents.stop': ofAgent,
  /** Resumes its conversation unless `fresh`. Also brings an agent back from the archive. */
  'agents.restart': z.object({ agent, fresh: z.boolean().optional() }),
  'agents.archive': ofAgent,
  'agents.markRead': ofAgent,
  'agents.lastReply': ofAgent,
  'agents.contextHistory': ofAgent,
  'agents.variables': ofAgent,
  'agents.openInEditor': ofAgent,
  /** `idle` also waits for the queue to be answered. `timeout` is in milliseconds. */
  'agents.wait': z.object({ agent, state: z.enum(agentStates), timeout: z.number().nonnegative().optional() }),

  /** Returns once the message is stored. */
  'messages.send': z.object({ agent, text: message }),
  /** Only one that is still queued. */
  'messages.edit': z.object({ agent, id: z.string(), text: message }),
  'messages.withdraw': z.object({ agent, id: z.string() }),
  /** Queues an unconfirmed message again. */
  'messages.resend': z.object({ agent, id: z.string() }),

  /** Raises the cap that holds an agent to `limit`, as typed, and tells it to go on if its turn was cut short. */
  'budget.raise': z.object({ agent, limit: z.string() }),

  /** A null value removes the setting from that scope. */
  'settings.set': z.object({ key: z.string(), value: z.string().nullable(), scope }),
  /** Null restores the default. */
  'shortcuts.set': z.object({ command: z.string(), keys: z.string().nullable() }),

  'host.chooseFolder': nothing,
  /** Brings the desktop window forward. */
  'host.show': nothing,
  /** The address of the browser edition, token included, where this engine serves one. */
  'host.address': nothing,
} as const;

/** The calls that return something. */
interface Results
  extends AccountResults,
    OrchestrationResults,
    MachineResults,
    UsageResults,
    TerminalResults,
    BrowserResults,
    ConversationResults,
    CarryOverResults,
    GitResults,
    McpResults,
    ChatResults,
    CompactionResults {
  'workspace.watch': WorkspaceView;
  'kinds.list': WorkspaceView['kinds'];
  'kinds.detect': readonly InstalledKind[];
  /** The user's own, by kind. */
  'kinds.definitions': Readonly<Record<string, CliDefinition>>;
  'conversations.recent': readonly RecentConversation[];
  'projects.find': string;
  /** Without the archive. */
  'agents.list': readonly AgentView[];
  'agents.get': AgentView;
  'agents.create': AgentView;
  'agents.duplicate': AgentView;
  'agents.lastReply': string | null;
  /** Each size that a request measured, oldest first. */
  'agents.contextHistory': readonly { readonly at: number; readonly tokens: number }[];
  /** The running launch's. */
  'agents.variables': readonly Variable[];
  'agents.wait': AgentView;
  'host.chooseFolder': string | null;
  /** False when this engine has no desktop window. */
  'host.show': boolean;
  'host.address': string | null;
}

export type Method = keyof typeof calls;
export type Params<M extends Method> = z.infer<(typeof calls)[M]>;
// biome-ignore lint/suspicious/noConfusingVoidType: this is a return type
export type Result<M extends Method> = M extends keyof Results ? Results[M] : void;
