import type { CommandId } from '../../app/commands';
import { needsYou } from '../../app/needs-you';
import type { AgentView } from '../../app/protocol/views';
import { openDialog } from '../dialogs/dialog-state';
import { kindOf, liveAgents, useWorkspace } from '../engine/workspace';
import { act, showToast } from '../notices/toasts';
import { cyclePanes, hidePane, movePaneFocus, revealAgent, splitPane, toggleZoom } from '../panes/layout';
import { openTool, useActiveAgent } from '../panes/pane-state';
import { useSidebarShown } from '../sidebar/sidebar-state';

type Handler =
  | (() => void)
  /** Acts on one agent: the one whose menu it is, or else the one in the active pane. */
  | { readonly on: (agent: AgentView) => void; readonly when?: (agent: AgentView) => boolean };

const running = (agent: AgentView): boolean => agent.state !== 'exited';
const capabilities = (agent: AgentView) => kindOf(useWorkspace.getState(), agent.kind)?.capabilities;
const setTheme = (value: string) => (): void => act('settings.set', { key: 'theme', value, scope: {} });

function revealNextWaiting(): void {
  const waiting = needsYou(liveAgents(), Date.now());
  const next = waiting[(waiting.findIndex(({ id }) => id === useActiveAgent.getState()) + 1) % waiting.length];
  if (next) revealAgent(next.id);
  else showToast({ key: 'nobody', tone: 'muted', title: 'No agent needs you.' });
}

function archive({ id: agent, name }: AgentView): void {
  const undo = { label: 'Undo', run: () => act('agents.restart', { agent }, () => revealAgent(agent)) };
  act('agents.archive', { agent }, () =>
    showToast({ key: `archived ${agent}`, tone: 'muted', title: `Archived ${name}`, action: undo }),
  );
}

const handlers: Readonly<Record<CommandId, Handler>> = {
  'agent.new': () => openDialog({ name: 'new-agent' }),
  'archive.open': () => openDialog({ name: 'archive' }),
  'settings.open': () => openDialog({ name: 'settings', page: {} }),
  'shortcuts.open': () => openDialog({ name: 'settings', page: 'shortcuts' }),
  'palette.open': () => openDialog({ name: 'palette' }),
  'sidebar.toggle': () => useSidebarShown.setState((shown) => !shown, true),
  'grid.choose': () => openDialog({ name: 'grid' }),
  'theme.system': setTheme('system'),
  'theme.light': setTheme('light'),
  'theme.dark': setTheme('dark'),

  'agent.nextWaiting': revealNextWaiting,
  'agent.message': { on: ({ id }) => openTool(id, 'queue'), when: (agent) => capabilities(agent)?.state === true },
  'agent.lastReply': {
    on: ({ id }) => openDialog({ name: 'last-reply', agent: id }),
    when: ({ lastReply }) => lastReply !== null,
  },
  'agent.compact': {
    on: ({ id }) => act('compaction.request', { agent: id }),
    when: (agent) => running(agent) && capabilities(agent)?.compaction === true,
  },
  'agent.skipCompaction': {
    on: ({ id }) => act('compaction.skip', { agent: id }),
    when: ({ outlook }) => ['scheduled', 'announced', 'waiting'].includes(outlook.kind),
  },
  'agent.rename': { on: ({ id }) => openDialog({ name: 'rename', agent: id }) },
  'agent.duplicate': { on: ({ id }) => act('agents.duplicate', { agent: id }, (copy) => revealAgent(copy.id)) },
  'agent.openInEditor': { on: ({ id }) => act('agents.openInEditor', { agent: id }) },
  'agent.settings': { on: ({ id }) => openDialog({ name: 'settings', page: { agent: id } }) },
  'agent.restart': { on: ({ id }) => act('agents.restart', { agent: id }, () => revealAgent(id)) },
  'agent.stop': { on: ({ id }) => act('agents.stop', { agent: id }), when: running },
  'agent.archive': { on: archive },

  'pane.zoom': { on: ({ id }) => toggleZoom(id) },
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
