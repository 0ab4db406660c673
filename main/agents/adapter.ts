import type { Facts } from '../../app/agent/facts';
import type { InputBox, Signal } from '../../app/agent/signals';
import type { LimitReading } from '../../app/limits/readings';
import type { SlashCommand } from '../../app/protocol/conversation';
import type { Capabilities, RecentConversation } from '../../app/protocol/views';
import type { CliChoices } from '../../app/settings/resolve';
import type { EntryReader } from '../conversation/reader';
import type { Environment, Machine } from '../machines/machine';
import type { Screen } from '../terminal/screen';
import type { ChatSupport } from './chat';
import type { McpServer } from './shared/launch/mcp-servers';
import type { OwnServer } from './shared/launch/own-mcp-servers';

/** Where, and as whom, a CLI runs. */
export interface Place {
  readonly machine: Machine;
  /** With symlinks resolved. */
  readonly cwd: string;
  readonly env: Environment;
  /** Where Bellows keeps its own files. Only an engine gives it. */
  readonly dataFolder?: string;
  /** Where resources/hooks is on that machine. Only an engine gives it. */
  readonly hooksFolder?: string;
}

export interface Conversation {
  readonly id: string;
  readonly transcript: string | null;
}

export interface LaunchRequest extends Place {
  /** The CLI's executable. */
  readonly file: string;
  /** As in `2.1.358`, where `--version` gave one. */
  readonly version: string | null;
  /** The user's own arguments. */
  readonly args: readonly string[];
  /** Owner-only, and emptied before the next launch: for files that the CLI is pointed at. */
  readonly folder: string;
  /** A conversation that `findTranscript` has found. */
  readonly resume: Conversation | null;
  /** When the agent took up `resume`, and the model that it last showed. */
  readonly left?: { readonly since: number; readonly model: string | undefined };
  /** True once the agent has had a conversation: arguments that pick or start one must not act a second time. */
  readonly relaunch: boolean;
  /** True when no other agent can have had this CLI's latest conversation. */
  readonly alone?: boolean;
  /** The context size at which the CLI should compact in mid-turn. Null leaves the CLI's own limit alone. */
  readonly threshold: number | null;
  /** Whether Bellows compacts on idle, so that the CLI should not. */
  readonly ownsIdle: boolean;
  /** Whether to ask for a one-hour cache. */
  readonly hourCache: boolean;
  /** To add to the user's own. Empty unless `capabilities.mcp`. Their secrets are in `env`. */
  readonly mcp: readonly McpServer[];
}

export interface LaunchPlan {
  /** Runs this instead of the request's `file`. */
  readonly file?: string;
  readonly args: readonly string[];
  /** Added to the request's. */
  readonly env: Environment;
  /** Where the CLI will compact in mid-turn, once clamped. Null when no limit was set. */
  readonly midTurnAt: number | null;
  /** Whether hooks were injected. */
  readonly hooks: boolean;
  /** Why a cap could not stop this launch, as a sentence, if one could not. */
  readonly uncappable?: string;
  /** It has no hook at the `step` checkpoint, so a cap stops its turn with an interrupt. */
  readonly capInterrupts?: boolean;
  /** The id of the new conversation, for a CLI that will never report it. */
  readonly conversation?: string;
  /** Features that this launch lacks, each as one sentence with its reason. */
  readonly limitations: readonly string[];
}

/** One file from the launch's spool: what a hook or the status line read on its standard input. */
export interface Spooled {
  readonly channel: 'hook' | 'status';
  readonly at: number;
  /** Parsed JSON, untrusted. */
  readonly payload: unknown;
}

/** What the engine lends an adapter while a launch runs. Everything started through it ends with the launch. */
export interface Observation extends Place {
  readonly pid: number;
  readonly startedAt: number;
  readonly hooks: boolean;
  /** The conversation that the launch resumed, or that it showed when an earlier engine last saw it. */
  readonly conversation: Conversation | null;
  /**
   * What came of the lines that `follow` will not hand over again. A turn under way is read anew, so these are all that
   * a reader may remember from one turn to the next.
   */
  readonly known: {
    readonly context: Facts['context'];
    readonly model: string | undefined;
    readonly compactingSince: number | null;
  };
  /** The `folder` of its launch request. */
  readonly folder: string;
  emit(signal: Signal): void;
  /** A lasting JSON Lines transcript, for a CLI whose own is a database or is rewritten whole. `version` is taken. */
  record(conversation: string): { readonly path: string; append(entry: object): void };
  /** Answers a terminal query. */
  reply(data: string): void;
  /**
   * Hands over each complete line of a growing file, which need not exist yet, that contains one of `markers`, parsed
   * as JSON; broken lines are skipped. It starts where this agent last stopped reading that file, or at its start.
   * The function that it returns reads what is left, stops, and forgets the position.
   */
  follow(path: string, markers: readonly string[], line: (record: unknown) => void): () => Promise<void>;
  /** Runs `look` now, whenever `path` may have changed, and before anything is typed; never twice at once. */
  watch(path: string, look: () => Promise<void>): () => void;
}

/** Turns one launch's raw signals into `emit` calls. */
export interface Observer {
  /** In order; the next waits for this one's promise. */
  spooled?(file: Spooled): void | Promise<void>;
  /** Called once, after the spool files that were waiting when it began. */
  caughtUp?(): Promise<void>;
  /** The text after `OSC 7501 ;`. */
  programStatus?(text: string, at: number): void;
  title?(text: string, at: number): void;
  /** Each time that it has changed, for a CLI whose state shows only there. */
  screen?(screen: Screen, at: number): void;
  /** The process has ended, and left this text on its screen. */
  ended?(screen: string, at: number): void;
  /** Ways to say things that need no typing. They are used only when typing would be safe, and throw if they fail. */
  readonly routes?: {
    message?(text: string): Promise<void>;
    compact?(instructions: string): Promise<void>;
    interrupt?(): Promise<void>;
  };
  /** The engine has stopped watching. The CLI may still be running. */
  close?(): void | Promise<void>;
}

/** How to type for the user. Each result goes out in one write, only when the input box is empty. Leave out what has a route. */
export interface Typing {
  readInputBox(screen: Screen): InputBox;
  /**
   * `text` has no control characters but newline and tab. It must arrive as a prompt, even with a leading `!` or `/`,
   * unless it starts with a command of the CLI's or one of the user's own `commands`.
   */
  message?(text: string, commands?: readonly string[]): string;
  compact?(instructions: string): string;
  /** For a CLI that drops a key that comes with a paste: the key, and a delay of at most 600 ms. */
  readonly submit?: { readonly key: string; readonly after: number };
  /** The keys that end a turn. */
  readonly interrupt?: readonly string[];
}

/** For a CLI whose state Bellows cannot follow, and into which it types only when the user clicks. */
export interface ByHand {
  readonly compact: string | null;
  /** Whether it can resume a conversation that the user names. */
  readonly takesId: boolean;
  /** In a few words, where not every restart resumes. */
  readonly resumeLimit?: string;
  /** False where the screen shows that now is not the time. True proves nothing. */
  ready(screen: Screen): boolean;
}

/** The hooks at which a cap can stop an agent: before a prompt goes out, and between the requests of a turn. */
export type Checkpoint = 'prompt' | 'step';

/** What a hook at a checkpoint asks leave for. `kept`: a refused prompt goes back into the CLI's input box. */
export type Question =
  | { readonly kind: 'prompt'; readonly text: string; readonly kept: boolean }
  | { readonly kind: 'step' | 'exempt' }
  /** Work that would be lost if it were stopped, such as a subagent's, and that waits instead. */
  | { readonly kind: 'background' };

/** How this CLI's hooks stop it at a cap, and add to a prompt. */
export interface Brakes {
  /** Resolves once the reply before the checkpoint is in the CLI's files, where it can be counted. */
  read(machine: Machine, checkpoint: Checkpoint, payload: unknown): Promise<Question>;
  /** What the hook prints to stop there. Null where nothing would, and the hook holds the CLI instead. */
  stop(checkpoint: Checkpoint, reason: string): string | null;
  /** What the prompt hook prints to give the model `text` beside the user's prompt. */
  addContext?(text: string): string;
}

/** Another provider's models, reached through this CLI by variables alone. */
export interface Preset {
  readonly id: string;
  readonly title: string;
  readonly env: Environment;
  /** The variable that takes the user's key. */
  readonly keyVariable: string;
}

/** `no-plan`: the login has none, as with an API key, so asking again is of no use. */
export type PlanAnswer = readonly Omit<LimitReading, 'at'>[] | 'no-plan' | 'unavailable';

/** How this CLI keeps several logins apart. */
export interface AccountSupport {
  /** The variable that names its config folder. */
  readonly folderVariable: string;
  /** The config folder in force. */
  folder(place: Place): string;
  /** Names of the folders in it that hold conversations. */
  readonly conversationFolders: readonly string[];
  /** Names of variables that would override the folder's login, or send it to another provider. */
  readonly loginVariables: RegExp;
  /** The arguments that sign in. */
  readonly login: readonly string[];
  readonly presets: readonly Preset[];
  /** Has the CLI, whose executable is `file`, say how much of its plan is used. No model is asked anything. */
  askPlan?(place: Place, file: string, signal: AbortSignal): Promise<PlanAnswer>;
}

/** Everything that Bellows knows about one CLI. */
export interface Adapter {
  /** Its command, and its name on our command line. */
  readonly kind: string;
  readonly title: string;
  readonly installHint: string;
  readonly capabilities: Capabilities;
  /** For a kind that is not an adapter of one CLI. */
  readonly origin?: 'preset' | 'user' | 'terminal';
  /** The version that the conformance suite has been run against. Without one, its facts come from docs alone. */
  readonly ranAgainst?: string;
  /** What a user should know that it cannot do, a sentence each. */
  readonly caveats?: readonly string[];
  /** Names of variables that this CLI gives its children, which an agent must not inherit from a parent agent. */
  readonly parentVariables?: RegExp;
  /** It would store an MCP server's headers, so a server that has any is reached through Bellows' relay. */
  readonly relaysMcpHeaders?: boolean;
  /** Files in a launch's folder that may hold a secret. They are removed when it ends, or fails to start. */
  readonly secretFiles?: readonly string[];
  /** The command to look for, where it is not `kind`. Such a kind has no version. */
  command?(place: Place, args: readonly string[]): string;
  /** The user's own compaction choices in this CLI's config, environment and arguments. */
  choices?(place: Place, args: readonly string[]): Promise<CliChoices>;
  /** Throws a Refusal where the launch cannot work. */
  prepare(request: LaunchRequest): Promise<LaunchPlan>;
  observe?(observation: Observation): Observer;
  /** In place of a program, and of `observe`. */
  readonly chat?: ChatSupport;
  readonly typing?: Typing;
  readonly byHand?: ByHand;
  readonly brakes?: Brakes;
  readonly accounts?: AccountSupport;
  /** The file that holds a conversation, if it has anything to resume. */
  findTranscript?(place: Place, conversation: Conversation): Promise<string | null>;
  readonly entries?: EntryReader;
  /** Those that the composer offers. */
  commands?(place: Place): Promise<SlashCommand[]>;
  /** The other files and folders that a whole copy of a conversation needs, such as its subagents'. */
  besideTranscript?(place: Place, transcript: string, id: string): Promise<string[]>;
  /** Those held in `place.cwd`, newest first. */
  recentConversations?(place: Place, limit: number): Promise<RecentConversation[]>;
  /** The MCP servers in the user's config and in those of `projects`, for import. */
  ownMcpServers?(place: Place, projects: readonly string[]): Promise<OwnServer[]>;
}
