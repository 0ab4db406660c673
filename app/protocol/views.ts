import type { Tokens } from '../agent/signals';
import type { CliChoices, Resolved, ScopedValues } from '../settings/resolve';
import type { Support } from '../support';
import type { PriceOverrides } from '../usage/prices';
import type { AccountView } from './accounts';
import type { BrowserView } from './browsers';
import type { WorktreeView } from './git';
import type { MachineQuestion, MachineView } from './machines';
import type { McpServerView } from './mcp';
import type { Relay, TaskView } from './orchestration';

/** The name of the account that a CLI uses outside Bellows. */
export const DEFAULT_ACCOUNT = 'default';

export const agentStates = [
  'starting',
  'idle',
  'working',
  'needs-input',
  'compacting',
  'limited',
  'over-budget',
  'failed',
  'exited',
  'unknown',
] as const;
export type AgentState = (typeof agentStates)[number];

/** What holds an agent's terminal. Under tmux it outlives the engine. */
export const backendNames = ['pty', 'tmux'] as const;
export type BackendName = (typeof backendNames)[number];

export type Trigger = 'threshold' | 'idle' | 'return' | 'limit' | 'manual' | 'native';

export interface Compaction {
  /** When it ended. */
  readonly at: number;
  /** Null when only its end was seen. */
  readonly startedAt: number | null;
  readonly trigger: Trigger;
  readonly before: number | null;
  readonly after: number | null;
  /** Into a new conversation, with no model call. */
  readonly carryOver: boolean;
  /** How long the agent's cache lasted at the time. */
  readonly cacheLifetime: number | null;
}

/** Something that happened to a conversation, and that its transcript does not hold. */
export interface Note {
  readonly at: number;
  /** The text of `compaction-failed` is the reason alone. That of `restarted` is the whole line. */
  readonly kind: 'compaction-failed' | 'restarted';
  readonly text: string;
}

export interface QueuedMessage {
  readonly id: string;
  readonly text: string;
  /** `unconfirmed`: it was typed and the CLI never acknowledged it. It is sent again only if the user says so. */
  readonly status: 'queued' | 'sending' | 'unconfirmed';
}

/** When the agent will be compacted, or why it will not be. Each `reason` is a whole sentence. */
export type Outlook =
  | { readonly kind: 'none'; readonly reason: string }
  /** Automatic compaction failed or cannot help, which the user should see. */
  | { readonly kind: 'stopped'; readonly reason: string }
  /** It is left to the user: the idle moment was missed, or this CLI is never typed into unasked. */
  | { readonly kind: 'offered'; readonly reason: string }
  | { readonly kind: 'scheduled'; readonly trigger: Trigger; readonly at: number }
  /** The notice is up: Skip, Never here, Now. */
  | { readonly kind: 'announced'; readonly trigger: Trigger; readonly at: number }
  /** It is due, and typing is not safe. */
  /** `asked`: the user wants it now, whatever its trigger. */
  | { readonly kind: 'waiting'; readonly trigger: Trigger; readonly reason: string; readonly asked?: boolean }
  | { readonly kind: 'running'; readonly trigger: Trigger };

/** A limit on an agent's spend over its lifetime, or on its project's spend today. */
export interface Cap {
  /** The setting that holds it. */
  readonly key: 'budget.tokens' | 'budget.dollars' | 'budget.dailyTokens' | 'budget.dailyDollars';
  /** `family`: the cap of an agent that started this one, or that started its parent. */
  readonly scope: 'agent' | 'family' | 'project';
  /** The id of the agent whose cap it is, where the agents that it started draw on it too. */
  readonly owner?: string;
  readonly unit: 'tokens' | 'dollars';
  readonly limit: number;
  readonly used: number;
  /** A model whose requests a cap in dollars cannot count. */
  readonly unpriced: string | null;
}

/** A variable that a launch was given. Its value never reaches a client. */
export interface Variable {
  readonly name: string;
  readonly source: string;
}

/** An agent as clients see it. Times are epoch milliseconds. */
export interface AgentView {
  readonly id: string;
  readonly name: string;
  readonly kind: string;
  /** The name of the machine that it runs on. Null for this computer. */
  readonly machine: string | null;
  readonly cwd: string;
  /** The folder of its project, with `MACHINE:` before it if that is on another machine. */
  readonly project: string;
  /** Where its own machine has the repository, if the task queue sent it away from its project's. */
  readonly clone?: string;
  readonly worktree: WorktreeView | null;
  /** The id of the agent whose changes it has been asked to review. */
  readonly reviewing: string | null;
  /** The id of its account. */
  readonly account: string;
  readonly args: readonly string[];
  /** The id of the agent that started it. */
  readonly parent?: string;
  readonly createdAt: number;
  readonly archived: boolean;
  /** The running launch's, or else the one that it was made with. Null leaves it to the setting. */
  readonly backend: BackendName | null;
  readonly pid: number | null;
  readonly state: AgentState;
  readonly stateSince: number;
  /** What it asks, why it failed or exited, or that its last turn was cut short. */
  readonly detail: string | null;
  /** Its machine is out of reach. `detail` says why, and its figures are the last that were known. */
  readonly disconnected: boolean;
  /** A turn ended and the user has not looked. */
  readonly unread: boolean;
  /** When its last turn ended. Null before the first, and while a prompt is being answered. */
  readonly finishedAt: number | null;
  /** The start of the last reply; `agents.lastReply` gives all of it. */
  readonly lastReply: string | null;
  readonly conversation: string | null;
  readonly model: string | null;
  readonly context: {
    readonly tokens: number;
    readonly window: number | null;
    readonly estimated: boolean;
    readonly at: number;
  } | null;
  /** Where compaction fires, after clamping, and which setting decided it. Null when off or not possible. */
  readonly threshold: Resolved<number> | null;
  readonly cache: { readonly lifetime: number; readonly expiresAt: number; readonly estimated: boolean } | null;
  readonly spend: Tokens;
  readonly spendToday: Tokens;
  /** Today's counted tokens, by the id of the account that paid for them. */
  readonly todayByAccount: Readonly<Record<string, number>>;
  /** Estimated, in dollars. Null when one of its models has no price. */
  readonly cost: number | null;
  /** Its own cap, or else its parent's: the one in tokens, if there are both. */
  readonly budget: Cap | null;
  /** Its own and its project's. */
  readonly caps: readonly Cap[];
  readonly compactions: readonly Compaction[];
  readonly outlook: Outlook;
  readonly notes: readonly Note[];
  /** When a changed limit reaches a CLI that reads it only at start. Null when none is waiting to. */
  readonly limitApplies: 'now' | 'after-turn' | 'after-background' | 'next-message' | null;
  /** Why a carry-over that was asked for has not happened yet. */
  readonly carryOverWaits: string | null;
  /** What goes ahead of the next message, after a carry-over. */
  readonly summary: string | null;
  /** Whether the running CLI has Bellows' hooks. */
  readonly hooks: boolean;
  /** The conversation's, where a carry-over named it. */
  readonly title: string | null;
  readonly queue: readonly QueuedMessage[];
  /** Why the first queued message has not gone yet. */
  readonly queueWaits: string | null;
  /** Features that this launch lacks, each with its reason. */
  readonly limitations: readonly string[];
  readonly cliChoices: CliChoices;
  /** The MCP servers that were on when it last started. */
  readonly mcpServers: readonly string[];
}

export interface ProjectView {
  /** As an agent's `project`. */
  readonly folder: string;
  readonly name: string;
}

/** What Bellows can do with a CLI. */
export interface Capabilities {
  readonly state: boolean;
  readonly context: boolean;
  readonly spend: boolean;
  readonly compaction: boolean;
  readonly resume: boolean;
  /** Its compact command takes instructions. */
  readonly instructions?: boolean;
  /** It can be asked, at its start, for a one-hour cache. */
  readonly hourCache?: boolean;
  /** It can be told, at its start, the size at which to compact in mid-turn. */
  readonly midTurn?: boolean;
  /** It can be given MCP servers at its start, with no edit to its config. */
  readonly mcp?: boolean;
  /** It runs inside Bellows, and has no terminal. */
  readonly chat?: boolean;
  /** Typing into it is never known to be safe, so this is offered when a compaction falls due. */
  readonly offers?: 'command' | 'carry-over';
}

export interface KindView {
  readonly kind: string;
  readonly title: string;
  readonly capabilities: Capabilities;
  /** Whether its prompt hook can give a summary to a message typed in the terminal. */
  readonly addsContext: boolean;
}

export interface InstalledKind extends KindView {
  /** Null when it is not installed. */
  readonly path: string | null;
  readonly version: string | null;
  readonly installHint: string;
  readonly support: Support;
}

export interface RecentConversation {
  readonly id: string;
  readonly title: string;
  readonly updatedAt: number;
  readonly contextTokens: number | null;
}

export interface WorkspaceView {
  readonly agents: Readonly<Record<string, AgentView>>;
  readonly projects: readonly ProjectView[];
  readonly kinds: readonly KindView[];
  readonly accounts: readonly AccountView[];
  readonly mcpServers: readonly McpServerView[];
  readonly tasks: readonly TaskView[];
  readonly relays: readonly Relay[];
  readonly machines: readonly MachineView[];
  /** What ssh is waiting to be told. */
  readonly questions: readonly MachineQuestion[];
  readonly prices: PriceOverrides;
  readonly settings: readonly ScopedValues[];
  /** The user's own shortcuts, by command. An empty string unbinds one. */
  readonly shortcuts: Readonly<Record<string, string>>;
  readonly browsers: readonly BrowserView[];
  /** Whatever the window last saved. */
  readonly layout: unknown;
  /** Things that went wrong outside any agent, such as a damaged settings file. They stay until dismissed. */
  readonly problems: readonly string[];
  /** The desktop app is holding off the computer's idle sleep. */
  readonly awake: boolean;
  readonly host: {
    readonly platform: string;
    readonly version: string;
    readonly home: string;
    /** Whether `host.chooseFolder` can show the system's picker. */
    readonly desktop: boolean;
    /** Shown for as long as the engine runs, such as that the demo's model is scripted. */
    readonly banner: string | null;
  };
}

/** Replaces the keys that it has. Under `agents` it replaces those agents; null removes one. */
export type WorkspacePatch = Partial<Omit<WorkspaceView, 'agents'>> & {
  readonly agents?: Readonly<Record<string, AgentView | null>>;
};

export interface Notice {
  /** The pane that a click goes to. Null for a notice about an account. */
  readonly agent: string | null;
  /** Each has a `notify.` setting. One that stands for several has the kind of the most urgent. */
  readonly kind: 'blocked' | 'failed' | 'budget' | 'limit' | 'cache' | 'finished' | 'bell';
  readonly title: string;
  readonly body: string;
}
