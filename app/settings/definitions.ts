import { parseCopyPatterns } from '../git/copy-patterns';
import { parseSwitches } from '../mcp/switches';
import { parsePlaces } from '../orchestration/places';
import { DAY, formatDollars, HOUR, MINUTE, parseDollars, SECOND } from '../quantities';
import { Refusal } from '../refusal';
import { parseAddress, parseModel } from './chat-values';
import { parseOrigin } from './origin';
import { count, duration, oneOf, orOff, type Parser, size, toggle, within, word } from './parsers';
import { splitWords } from './words';

export interface Definition<Value> {
  readonly label: string;
  readonly help: string;
  /** As the user would type it. */
  readonly default: string;
  /**
   * `agent`: may differ per agent, project and CLI. `new-agent`: the same, but an agent takes the value once, when it is
   * made. `project`: global or per project. `kind`: needs a CLI, and may name a project. `app`: global only.
   */
  readonly reach: 'agent' | 'new-agent' | 'project' | 'kind' | 'app';
  readonly choices?: readonly string[];
  readonly parse: Parser<Value>;
}

/** In tokens, beyond any model's window. */
export const LARGEST_SIZE = 10_000_000;

const tokenCap = orOff(size(1, 1e12));
const dollarCap = orOff(within(parseDollars, formatDollars, 0.01, 1e6));

export const definitions = {
  'compaction.auto': {
    label: 'Compact automatically',
    help: 'Off stops every automatic trigger. Compacting by hand always works.',
    default: 'on',
    reach: 'agent',
    ...toggle,
  },
  'compaction.threshold': {
    label: 'Compact at',
    help: 'The context size at which to compact, such as 150k, or off.',
    default: '150k',
    reach: 'agent',
    parse: orOff(size(10_000, LARGEST_SIZE)),
  },
  'compaction.idle': {
    label: 'Compact when idle for',
    help: 'Time since the last request, or off. Unless set, it is 5 minutes before a one-hour cache expires.',
    default: '1h',
    reach: 'agent',
    parse: orOff(duration(SECOND, 7 * DAY)),
  },
  'compaction.idleMinTokens': {
    label: 'Smallest context to compact when idle',
    help: 'A smaller context is cheap to come back to, and is left whole.',
    default: '75k',
    reach: 'agent',
    parse: size(0, LARGEST_SIZE),
  },
  'compaction.notice': {
    label: 'Notice before compacting',
    help: 'How long the pane offers to skip an automatic compaction.',
    default: '10s',
    reach: 'agent',
    parse: duration(0, HOUR - MINUTE),
  },
  'compaction.instructions': {
    label: 'Standing instructions for compacting',
    help: 'What every summary should keep. For a CLI that takes instructions, and for a carry-over.',
    default: '',
    reach: 'agent',
    parse: (text: string): string => text.trim(),
  },
  'compaction.hourCache': {
    label: 'Ask for a one-hour cache',
    help: 'Where the CLI can. Writing to it costs more than to a five-minute cache, and it lasts until an idle compaction.',
    default: 'off',
    reach: 'agent',
    ...toggle,
  },
  'compaction.carryOverChars': {
    label: 'Largest carry-over summary',
    help: 'In characters. The newest messages always survive.',
    default: '12k',
    reach: 'agent',
    parse: size(1000, 500_000),
  },
  'power.keepAwake': {
    label: 'Keep the computer awake',
    help: 'On mains power, while an agent works or an idle compaction is pending. The display may still sleep.',
    default: 'on',
    reach: 'app',
    ...toggle,
  },
  'budget.tokens': {
    label: 'Budget in tokens',
    help: "Input, cache writes and output over an agent's lifetime, or off. A wider scope sets it for new agents.",
    default: 'off',
    reach: 'new-agent',
    parse: tokenCap,
  },
  'budget.dollars': {
    label: 'Budget in dollars',
    help: "Estimated cost over an agent's lifetime, or off. A wider scope sets it for new agents.",
    default: 'off',
    reach: 'new-agent',
    parse: dollarCap,
  },
  'budget.dailyTokens': {
    label: 'Daily budget in tokens',
    help: "For all of a project's agents together, from local midnight, or off.",
    default: 'off',
    reach: 'project',
    parse: tokenCap,
  },
  'budget.dailyDollars': {
    label: 'Daily budget in dollars',
    help: "For all of a project's agents together, from local midnight, or off.",
    default: 'off',
    reach: 'project',
    parse: dollarCap,
  },
  'worktree.copy': {
    label: 'Ignored files to copy',
    help: "Into each new worktree. Paths or globs from the repository's root, such as .env or apps/*/.env.",
    default: '.env .env.*',
    reach: 'project',
    parse: parseCopyPatterns,
  },
  'worktree.setup': {
    label: 'Set-up command',
    help: 'Your shell runs it in each new worktree before the agent starts, such as npm ci.',
    default: '',
    reach: 'project',
    parse: (text: string): string => text.trim(),
  },
  'worktree.folder': {
    label: 'Folder for worktrees',
    help: "When empty, worktrees in Bellows's data folder.",
    default: '',
    reach: 'project',
    parse: (text: string): string => text.trim(),
  },
  'git.filters': {
    label: "Run a repository's own filters",
    help: 'Programs that its .git/config runs on files, as git-crypt does. Only for a repository that you trust.',
    default: 'off',
    reach: 'project',
    ...toggle,
  },
  'mcp.servers': {
    label: 'MCP servers',
    help: 'The names of those to turn on, and with a leading - of those to turn off. Others are left to wider scopes.',
    default: '',
    reach: 'agent',
    parse: parseSwitches,
  },
  'mcp.maxChildren': {
    label: 'Most agents under one agent',
    help: 'How many may run at once that it started, or that those started.',
    default: '5',
    reach: 'agent',
    parse: count(100),
  },
  'mcp.maxDepth': {
    label: 'Most levels under one agent',
    help: 'At 1, the agents that it starts can start none of their own.',
    default: '2',
    reach: 'agent',
    parse: count(10),
  },
  'tasks.parallel': {
    label: 'Tasks at a time',
    help: "How many of a project's queued tasks run at once. 0 pauses the queue.",
    default: '2',
    reach: 'project',
    parse: count(100),
  },
  'tasks.machines': {
    label: 'Machines for tasks',
    help: "Spreads the queue, as in local=2 box=4:~/shop: each machine, its limit, and the repository's folder there.",
    default: '',
    reach: 'project',
    parse: parsePlaces,
  },
  'tasks.budget': {
    label: 'Budget of a task',
    help: 'In tokens, or off, for a task that is given none of its own.',
    default: '2m',
    reach: 'project',
    parse: tokenCap,
  },
  'notify.muted': {
    label: 'Mute',
    help: 'No notice of any kind. The sidebar still shows who needs you.',
    default: 'off',
    reach: 'agent',
    ...toggle,
  },
  'notify.finished': {
    label: 'Notify when an agent finishes',
    help: 'Never for the pane that you are looking at.',
    default: 'on',
    reach: 'agent',
    ...toggle,
  },
  'notify.blocked': {
    label: 'Notify when an agent needs input',
    help: 'A permission request, a question or a dialog.',
    default: 'on',
    reach: 'agent',
    ...toggle,
  },
  'notify.failed': {
    label: 'Notify when an agent fails',
    help: 'An API error, a usage limit, or a CLI that exits with an error.',
    default: 'on',
    reach: 'agent',
    ...toggle,
  },
  'notify.bell': {
    label: 'Notify when a terminal rings',
    help: 'A bell or a terminal notification, from a program whose state Bellows does not follow.',
    default: 'on',
    reach: 'agent',
    ...toggle,
  },
  'notify.budget': {
    label: 'Notify about budgets',
    help: 'At 80% of a cap, and at the cap.',
    default: 'on',
    reach: 'agent',
    ...toggle,
  },
  'notify.cache': {
    label: "Remind before a blocked agent's cache expires",
    help: 'Once, ten minutes before.',
    default: 'on',
    reach: 'agent',
    ...toggle,
  },
  'notify.limit': {
    label: 'Notify about plan limits',
    help: 'At 80% and 95% of a limit, and when one that was hit resets.',
    default: 'on',
    reach: 'app',
    ...toggle,
  },
  'notify.sound': {
    label: 'Play a sound with each notice',
    help: 'In the window and from the system.',
    default: 'off',
    reach: 'app',
    ...toggle,
  },
  account: {
    label: 'Account',
    help: "The account of this CLI's new agents. When empty, the one that the CLI uses outside Bellows.",
    default: '',
    reach: 'kind',
    parse: (text: string): string => text.trim(),
  },
  arguments: {
    label: 'Default arguments',
    help: 'Given to each new agent of this CLI, ahead of its own. Quote as in a shell.',
    default: '',
    reach: 'kind',
    parse: splitWords,
  },
  'chat.model': {
    label: 'Model',
    help: 'For the built-in chat, from its next request.',
    default: 'gpt-6.2-sol',
    reach: 'agent',
    parse: parseModel,
  },
  'chat.address': {
    label: 'API address',
    help: "A server with the Responses API. When empty, OPENAI_BASE_URL, or else OpenAI's own.",
    default: '',
    reach: 'agent',
    parse: parseAddress,
  },
  'chat.compaction': {
    label: 'Compaction at the threshold',
    help: 'By the server as it replies, or in a standalone request.',
    default: 'server',
    reach: 'agent',
    ...oneOf('server', 'standalone'),
  },
  'chat.chaining': {
    label: 'Chaining',
    help: 'Stateless has the server store nothing. Previous-response has it keep the conversation, and sends only what is new.',
    default: 'stateless',
    reach: 'agent',
    ...oneOf('stateless', 'previous-response'),
  },
  'browser.serve': {
    label: 'Serve to browsers',
    help: 'From the desktop app, as "bellows serve" does.',
    default: 'off',
    reach: 'app',
    ...toggle,
  },
  'browser.port': {
    label: 'Port',
    help: 'From the next time that serving starts. 0 takes any free one, and the first pairing keeps it.',
    default: '0',
    reach: 'app',
    parse: count(65_535),
  },
  'browser.origin': {
    label: 'Address of your proxy or tunnel',
    help: 'Such as https://bellows.example.com. No other site may show this window.',
    default: '',
    reach: 'app',
    parse: parseOrigin,
  },
  theme: {
    label: 'Theme',
    help: 'Light, dark, or whichever the system uses.',
    default: 'system',
    reach: 'app',
    ...oneOf('system', 'light', 'dark'),
  },
  editor: {
    label: 'Editor command',
    help: "Opens an agent's folder. When empty, the first of code, cursor, zed and subl that is installed.",
    default: '',
    reach: 'app',
    parse: splitWords,
  },
  'terminal.backend': {
    label: 'Terminal back end',
    help: 'Under tmux, agents keep working when Bellows quits. Auto uses it where it is installed. Applies from the next start of each agent.',
    default: 'auto',
    reach: 'app',
    ...oneOf('auto', 'tmux', 'pty'),
  },
  'terminal.fontFamily': {
    label: 'Terminal font',
    help: 'The name of an installed font. When empty, the bundled JetBrains Mono.',
    default: '',
    reach: 'app',
    parse: (text: string): string => text.trim(),
  },
  'terminal.fontSize': {
    label: 'Terminal font size',
    help: 'In pixels.',
    default: '13',
    reach: 'app',
    parse: within(Number, String, 6, 72),
  },
} as const satisfies Record<string, Definition<unknown>>;

export type SettingKey = keyof typeof definitions;
export type SettingValue<Key extends SettingKey> = ReturnType<(typeof definitions)[Key]['parse']>;

export const settingKeys = Object.keys(definitions) as SettingKey[];

/** Finds a key however its letters were typed. */
export function settingKey(text: string): SettingKey {
  const key = settingKeys.find((candidate) => word(candidate) === word(text));
  if (key === undefined)
    throw new Refusal(`There is no setting "${text}". The settings are ${settingKeys.join(', ')}.`);
  return key;
}
