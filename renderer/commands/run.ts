import { flushSync } from 'react-dom';
import type { CommandId } from '../../app/commands';
import { hasCrashed, isFinished, needsYou, nextInRound } from '../../app/needs-you';
import type { AgentView } from '../../app/protocol/views';
import { gitCommands } from '../changes/git-commands';
import { stepAway } from '../context/step-away';
import { openDialog } from '../dialogs/dialog-state';
import { isMuted, kindOf, liveAgents, useWorkspace } from '../engine/workspace';
import { act, showToast } from '../notices/toasts';
import { cyclePanes, hidePane, markRead, movePaneFocus, revealAgent, splitPane, toggleZoom } from '../panes/layout';
import { openTool, toggleTab, useActiveAgent } from '../panes/pane-state';
import { useSidebarShown } from '../sidebar/sidebar-state';
import { resetFontSize, stepFontSize } from '../terminal/font-size';

type Handler =
  | (() => void)
  /** Acts on one agent: the one whose menu it is, or else the one in the active pane. */
  | { readonly on: (agent: AgentView) => void; readonly when?: (agent: AgentView) => boolean };

const running = (agent: AgentView): boolean => agent.state !== 'exited';
const capabilities = (agent: AgentView) => kindOf(useWorkspace.getState(), agent.kind)?.capabilities;
const setTheme = (value: string) => (): void => act('settings.set', { key: 'theme', value, scope: {} });

const muted = (agent: AgentView): boolean => isMuted(useWorkspace.getState(), agent);
const setMuted =
  (value: string) =>
  ({ id }: AgentView): void =>
    act('settings.set', { key: 'notify.muted', value, scope: { agent: id } });
/** The tool hangs from the agent's pane, which may be hidden. */
const inPane =
  (tool: Parameters<typeof openTool>[1]) =>
  ({ id }: AgentView): void => {
    revealAgent(id);
    openTool(id, tool);
  };

/** A terminal keeps Tab for itself, so the keyboard needs a command to leave it. */
function focusFirst(...selectors: string[]): void {
  const candidates = selectors.flatMap((selector) => [...document.querySelectorAll<HTMLElement>(selector)]);
  candidates.find((element) => element.offsetParent !== null)?.focus();
}

function focusSidebar(): void {
  flushSync(() => useSidebarShown.setState(true, true));
  focusFirst('.sidebar [aria-current="true"]', '.sidebar .item');
}

let visited: readonly string[] = [];

function revealNextWaiting(): void {
  const next = nextInRound(needsYou(liveAgents(), Date.now()), visited, useActiveAgent.getState());
  visited = next?.visited ?? [];
  if (next) revealAgent(next.agent.id);
  else showToast({ key: 'nobody', tone: 'muted', title: 'No agent needs you.' });
}

function dismiss(agent: AgentView): void {
  markRead(agent.id);
  // Stopping an agent that has exited makes the exit one that the user asked for.
  if (hasCrashed(agent)) act('agents.stop', { agent: agent.id });
}

function archive({ id: agent, name }: AgentView): void {
  const undo = { label: 'Undo', run: () => act('agents.restart', { agent }, () => revealAgent(agent)) };
  act('agents.archive', { agent }, () =>
    showToast({ key: `archived ${agent}`, tone: 'muted', title: `Archived ${name}`, action: undo }),
  );
}

const handlers: Readonly<Record<CommandId, Handler>> = {
  'agent.new': () => openDialog({ name: 'new-agent' }),
  'tasks.open': () => openDialog({ name: 'tasks' }),
  'archive.open': () => openDialog({ name: 'archive' }),
  'usage.open': () => openDialog({ name: 'usage' }),
  'log.open': () => openDialog({ name: 'log' }),
  'accounts.open': () => openDialog({ name: 'settings', page: 'accounts' }),
  'mcp.open': () => openDialog({ name: 'settings', page: 'mcp' }),
  'machines.open': () => openDialog({ name: 'settings', page: 'machines' }),
  'browsers.open': () => openDialog({ name: 'settings', page: 'browsers' }),
  'settings.open': () => openDialog({ name: 'settings', page: {} }),
  'shortcuts.open': () => openDialog({ name: 'settings', page: 'shortcuts' }),
  'palette.open': () => openDialog({ name: 'palette' }),
  'sidebar.toggle': () => useSidebarShown.setState((shown) => !shown, true),
  'sidebar.focus': focusSidebar,
  'statusBar.focus': () => focusFirst('.plan-meters button', '.status-bar button'),
  'grid.choose': () => openDialog({ name: 'grid' }),
  'font.larger': () => stepFontSize(1),
  'font.smaller': () => stepFontSize(-1),
  'font.reset': resetFontSize,
  'theme.system': setTheme('system'),
  'theme.light': setTheme('light'),
  'theme.dark': setTheme('dark'),

  'agent.nextWaiting': revealNextWaiting,
  'agent.message': { on: ({ id }) => openTool(id, 'queue'), when: (agent) => capabilities(agent)?.state === true },
  'agents.broadcast': () => openDialog({ name: 'broadcast' }),
  'agent.relay': {
    on: ({ id }) => openDialog({ name: 'relay', agent: id }),
    when: (agent) => capabilities(agent)?.state === true,
  },
  'agent.lastReply': {
    on: ({ id }) => openDialog({ name: 'last-reply', agent: id }),
    when: ({ lastReply }) => lastReply !== null,
  },
  'agent.context': { on: inPane('context'), when: (agent) => capabilities(agent)?.context === true },
  'agent.compact': {
    on: ({ id }) => act('compaction.request', { agent: id }),
    when: (agent) =>
      running(agent) && (capabilities(agent)?.compaction === true || capabilities(agent)?.offers === 'command'),
  },
  'agent.carryOver': {
    on: ({ id }) => openDialog({ name: 'compact', agent: id, carryOver: true }),
    when: (agent) => capabilities(agent)?.compaction === true || capabilities(agent)?.offers !== undefined,
  },
  'agent.skipCompaction': {
    on: ({ id }) => act('compaction.skip', { agent: id }),
    when: ({ outlook }) => ['scheduled', 'announced', 'waiting', 'offered'].includes(outlook.kind),
  },
  'agents.stepAway': stepAway,
  'agent.budget': { on: inPane('budget'), when: (agent) => capabilities(agent)?.spend === true },
  'agent.raiseCap': { on: inPane('raise'), when: ({ state }) => state === 'over-budget' },
  'agent.dismiss': { on: dismiss, when: (agent) => hasCrashed(agent) || isFinished(agent) },
  'agent.mute': { on: setMuted('on'), when: (agent) => !muted(agent) },
  'agent.unmute': { on: setMuted('off'), when: muted },
  'agent.rename': { on: ({ id }) => openDialog({ name: 'rename', agent: id }) },
  'agent.duplicate': { on: ({ id }) => act('agents.duplicate', { agent: id }, (copy) => revealAgent(copy.id)) },
  'agent.openInEditor': { on: ({ id }) => act('agents.openInEditor', { agent: id }) },
  'agent.details': { on: ({ id }) => openDialog({ name: 'details', agent: id }) },
  'agent.settings': { on: ({ id }) => openDialog({ name: 'settings', page: { agent: id } }) },
  'agent.mcp': {
    on: ({ id }) => openDialog({ name: 'settings', page: { agent: id }, section: 'MCP' }),
    when: (agent) => capabilities(agent)?.mcp === true,
  },
  'agent.restart': { on: ({ id }) => act('agents.restart', { agent: id }, () => revealAgent(id)) },
  'agent.stop': { on: ({ id }) => act('agents.stop', { agent: id }), when: running },
  'agent.archive': { on: archive },

  ...gitCommands,

  'pane.zoom': { on: ({ id }) => toggleZoom(id) },
  'pane.switchTab': {
    on: ({ id }) => toggleTab(id),
    when: (agent) => capabilities(agent)?.compaction === true && !capabilities(agent)?.chat,
  },
  'pane.find': { on: ({ id }) => openTool(id, 'find') },
  'pane.next': () => cyclePanes(1),
  'pane.previous': () => cyclePanes(-1),
  'pane.left': () => movePaneFocus('left'),
  'pane.right': () => movePaneFocus('right'),
  'pane.up': () => movePaneFocus('up'),
  'pane.down': () => movePaneFocus('down'),
  'pane.splitRight': { on: ({ id }) => splitPane(id, 'right') },
  'pane.splitDown': { on: ({ id }) => splitPane(id, 'below') },
  'pane.close': { on: ({ id }) => hidePane(id) },
};

export function canRun(command: CommandId, agent: AgentView | undefined): boolean {
  const handler = handlers[command];
  return typeof handler === 'function' || (agent !== undefined && (handler.when?.(agent) ?? true));
}

export function runCommand(command: CommandId, id: string | null = useActiveAgent.getState()): void {
  const handler = handlers[command];
  const agent = id === null ? undefined : useWorkspace.getState().agents[id];
  if (typeof handler === 'function') handler();
  else if (agent && canRun(command, agent)) handler.on(agent);
}
