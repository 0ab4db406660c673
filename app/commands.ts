import { Refusal } from './refusal';

export const menus = ['File', 'View', 'Agent', 'Git', 'Pane'] as const;
export type Menu = (typeof menus)[number];

interface Declaration {
  readonly title: string;
  /** Null: the palette alone offers it. */
  readonly menu: Menu | null;
  /** Electron accelerators, for macOS and for everywhere else. A browser keeps Ctrl+Shift+N, T and W for itself. */
  readonly keys?: readonly [mac: string, other: string];
}

const key = (name: string): readonly [string, string] => [`Cmd+${name}`, `Ctrl+Shift+${name}`];
/** Cmd with an arrow alone moves along a line of text. */
const arrow = (name: string): readonly [string, string] => [`Cmd+Alt+${name}`, `Ctrl+Shift+${name}`];

const declarations = {
  'agent.new': { title: 'New agent…', menu: 'File', keys: ['Cmd+N', 'Ctrl+Shift+A'] },
  'tasks.open': { title: 'Tasks and races…', menu: 'File' },
  'archive.open': { title: 'Open the archive…', menu: 'File' },
  'usage.open': { title: 'Usage…', menu: 'File' },
  'log.open': { title: 'Compaction log…', menu: 'File' },
  'accounts.open': { title: 'Accounts…', menu: 'File' },
  'mcp.open': { title: 'Manage MCP servers…', menu: 'File' },
  'machines.open': { title: 'Machines…', menu: 'File' },
  'browsers.open': { title: 'Pair a browser or phone…', menu: 'File' },
  'settings.open': { title: 'Settings…', menu: 'File', keys: key(',') },
  'shortcuts.open': { title: 'Keyboard shortcuts…', menu: 'File' },

  'palette.open': { title: 'Search or run a command…', menu: 'View', keys: key('K') },
  'sidebar.toggle': { title: 'Show or hide the sidebar', menu: 'View', keys: key('B') },
  'sidebar.focus': { title: 'Go to the sidebar', menu: 'View' },
  'statusBar.focus': { title: 'Go to the status bar and plan meters', menu: 'View' },
  'grid.choose': { title: 'Arrange panes in a grid…', menu: 'View', keys: key('G') },
  'font.larger': { title: 'Larger terminal text', menu: 'View', keys: key('=') },
  // Ctrl+Shift+- is undo in most prompts.
  'font.smaller': { title: 'Smaller terminal text', menu: 'View', keys: ['Cmd+-', 'Ctrl+Shift+9'] },
  'font.reset': { title: 'Usual terminal text size', menu: 'View', keys: key('0') },
  'theme.system': { title: 'Theme: system', menu: null },
  'theme.light': { title: 'Theme: light', menu: null },
  'theme.dark': { title: 'Theme: dark', menu: null },

  'agent.nextWaiting': { title: 'Go to the next agent that needs you', menu: 'Agent', keys: key('J') },
  'agent.message': { title: 'Queue a message', menu: 'Agent', keys: key('L') },
  'agents.broadcast': { title: 'Message several agents…', menu: 'Agent' },
  'agent.relay': { title: 'Pass its replies on…', menu: 'Agent' },
  'agent.lastReply': { title: 'Show the last reply', menu: 'Agent', keys: key('Y') },
  'agent.context': { title: 'Show the context', menu: 'Agent' },
  'agent.compact': { title: 'Compact now', menu: 'Agent' },
  'agent.carryOver': { title: 'Compact into a new conversation…', menu: 'Agent' },
  'agent.skipCompaction': { title: 'Skip this compaction', menu: 'Agent', keys: key('S') },
  'agents.stepAway': { title: 'Step away: compact idle agents now', menu: 'Agent' },
  'agent.budget': { title: 'Set a budget…', menu: 'Agent' },
  'agent.raiseCap': { title: 'Raise the cap and continue…', menu: 'Agent' },
  'agent.dismiss': { title: 'Dismiss from Needs you', menu: 'Agent' },
  'agent.mute': { title: 'Mute', menu: 'Agent' },
  'agent.unmute': { title: 'Unmute', menu: 'Agent' },
  'agent.rename': { title: 'Rename…', menu: 'Agent' },
  'agent.duplicate': { title: 'Duplicate', menu: 'Agent', keys: key('D') },
  'agent.openInEditor': { title: 'Open in editor', menu: 'Agent', keys: key('E') },
  'agent.details': { title: 'Agent details', menu: 'Agent' },
  'agent.settings': { title: 'Agent settings…', menu: 'Agent' },
  'agent.mcp': { title: 'MCP servers…', menu: 'Agent' },
  'agent.restart': { title: 'Restart', menu: 'Agent' },
  'agent.stop': { title: 'Stop', menu: 'Agent' },
  'agent.archive': { title: 'Move to the archive', menu: 'Agent' },

  'git.changes': { title: 'Show changes', menu: 'Git', keys: key('O') },
  'git.review': { title: 'Ask another agent to review…', menu: 'Git' },
  'git.commit': { title: 'Commit…', menu: 'Git' },
  'git.update': { title: 'Update from the base branch…', menu: 'Git' },
  'git.merge': { title: 'Merge into the base branch…', menu: 'Git' },
  'git.push': { title: 'Push', menu: 'Git' },
  'git.pullRequest': { title: 'Open a pull request…', menu: 'Git' },
  'git.remove': { title: 'Remove the worktree…', menu: 'Git' },

  'pane.zoom': { title: 'Zoom pane', menu: 'Pane', keys: key('Enter') },
  'pane.switchTab': { title: 'Switch between terminal and conversation', menu: 'Pane', keys: key(';') },
  'pane.find': { title: 'Find in the terminal or conversation', menu: 'Pane', keys: key('F') },
  'pane.next': { title: 'Next pane', menu: 'Pane', keys: key(']') },
  'pane.previous': { title: 'Previous pane', menu: 'Pane', keys: key('[') },
  'pane.left': { title: 'Pane to the left', menu: 'Pane', keys: arrow('Left') },
  'pane.right': { title: 'Pane to the right', menu: 'Pane', keys: arrow('Right') },
  'pane.up': { title: 'Pane above', menu: 'Pane', keys: arrow('Up') },
  'pane.down': { title: 'Pane below', menu: 'Pane', keys: arrow('Down') },
  'pane.splitRight': { title: 'Split right', menu: 'Pane' },
  'pane.splitDown': { title: 'Split down', menu: 'Pane' },
  'pane.close': { title: 'Hide pane', menu: 'Pane', keys: ['Cmd+W', 'Ctrl+Shift+X'] },
} as const satisfies Record<string, Declaration>;

export type CommandId = keyof typeof declarations;

export interface Command extends Declaration {
  readonly id: CommandId;
}

/** What the palette, the shortcuts and the native menu share, in menu order. */
export const commands: readonly Command[] = Object.entries(declarations).map(([id, declaration]) => ({
  id: id as CommandId,
  ...declaration,
}));

/** Pushed with an agent's id, to focus its pane. It has no title and no keys. */
export const REVEAL_AGENT = 'agent.reveal';

/** The user's own keys by command, as in `WorkspaceView.shortcuts`. */
type Shortcuts = Readonly<Record<string, string>>;

export function isCommandId(id: string): id is CommandId {
  return Object.hasOwn(declarations, id);
}

export function titleOf(id: CommandId): string {
  return declarations[id].title;
}

/** The accelerator in force, or null. `platform` is Node's name for it. */
export function keysFor(id: CommandId, platform: string, shortcuts: Shortcuts = {}): string | null {
  const { keys }: Declaration = declarations[id];
  return (shortcuts[id] ?? keys?.[platform === 'darwin' ? 0 : 1]) || null;
}

/** Modifiers in a fixed order, so that equal keys are equal strings. */
const ACCELERATOR =
  /^(Cmd\+|Super\+)?(Ctrl\+)?(Alt\+)?(Shift\+)?([A-Z0-9`\-=[\]\\;',./]|F\d\d?|Enter|Space|Tab|Escape|Backspace|Delete|Insert|Left|Right|Up|Down|Home|End|PageUp|PageDown)$/;

/** With Ctrl+Shift these are the control characters ^@, ^^ and ^_, which is undo in most prompts. */
const SHIFTED_CONTROLS = ['2', '6', '-', '/'];
const EDITING = /^(Cmd\+[ACHQVXZ]|Ctrl\+Shift\+[CV])$/;

/** Throws a Refusal unless the command may take these keys. An empty string unbinds it, and null is its default. */
export function checkShortcut(id: string, keys: string | null, platform: string, shortcuts: Shortcuts): void {
  if (!isCommandId(id)) throw new Refusal(`There is no command "${id}".`);
  const wanted = keys ?? keysFor(id, platform);
  if (!wanted) return;
  const remedy = platform === 'darwin' ? 'Cmd' : 'Ctrl+Shift';
  const [, system, ctrl, , shift, name] = ACCELERATOR.exec(wanted) ?? [];
  if (name === undefined) throw new Refusal(`"${wanted}" is not a shortcut. Write it as ${remedy}+K.`);
  if (!system && !(ctrl && shift)) throw new Refusal(`Terminal programs need ${wanted}. Hold ${remedy} with the key.`);
  if (!system && SHIFTED_CONTROLS.includes(name))
    throw new Refusal(`Terminal programs need ${wanted}. Choose another key.`);
  if (EDITING.test(wanted)) throw new Refusal(`${wanted} belongs to the system. Choose another key.`);
  const holder = commands.find((other) => other.id !== id && keysFor(other.id, platform, shortcuts) === wanted);
  if (holder) throw new Refusal(`${wanted} already runs "${holder.title}". Clear that shortcut first.`);
}
