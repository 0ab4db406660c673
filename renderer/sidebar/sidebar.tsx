import './sidebar.css';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { CommandId } from '../../app/commands';
import { underParents } from '../../app/mcp/family';
import { isFinished, needsYou } from '../../app/needs-you';
import type { ProjectView } from '../../app/protocol/views';
import { useClock } from '../clock/use-clock';
import { Keys } from '../commands/keys';
import { runCommand } from '../commands/run';
import { moveBetweenRows } from '../controls/arrow-keys';
import { Button, IconButton } from '../controls/button';
import { Logo } from '../controls/logo';
import { ShortList } from '../controls/short-list';
import { openDialog } from '../dialogs/dialog-state';
import { useAnswer } from '../engine/use-answer';
import { liveAgents, useWorkspace } from '../engine/workspace';
import { act } from '../notices/toasts';
import { escapeToPane } from '../panes/layout';
import { AgentRow, WaitingRow } from './agent-rows';
import { useSidebarShown } from './sidebar-state';

/** Finished agents fold away past this many rows, or they would push every project out of sight. */
const WAITING_ROWS = 3;

export function Sidebar(): ReactNode {
  const shown = useSidebarShown();
  const projects = useWorkspace((view) => view.projects);
  if (!shown) return null;
  return (
    <nav className="sidebar" aria-label="Agents" onKeyDown={moveBetweenRows} onKeyDownCapture={escapeToPane}>
      <header className="row">
        <Logo />
        <h1 className="grow">Bellows</h1>
        <Button look="primary" onClick={() => runCommand('agent.new')}>
          New agent
        </Button>
      </header>
      <button type="button" className="sidebar-search row" onClick={() => runCommand('palette.open')}>
        <span className="grow clip">Search or run</span>
        <Keys command="palette.open" />
      </button>
      <div className="sidebar-list">
        <NeedsYou />
        {projects.map((project) => (
          <Project key={project.folder} project={project} />
        ))}
        {projects.length === 0 && <p className="note">Your projects and their agents will be listed here.</p>}
      </div>
      <footer data-tone="muted">
        <ArchiveLink />
        <Link command="usage.open">Usage</Link>
        <Link command="accounts.open">Accounts</Link>
        <Link command="settings.open">Settings</Link>
      </footer>
    </nav>
  );
}

function Link({ command, children }: { command: CommandId; children: ReactNode }): ReactNode {
  return (
    <button type="button" className="item" onClick={() => runCommand(command)}>
      {children}
    </button>
  );
}

function ArchiveLink(): ReactNode {
  const agents = useWorkspace((view) => Object.values(view.agents).filter((agent) => agent.archived).length);
  const carryOvers = useWorkspace((view) =>
    Object.values(view.agents)
      .map(({ compactions }) => compactions.findLast(({ carryOver }) => carryOver)?.at ?? '')
      .join(''),
  );
  const archived = agents + (useAnswer('archive.search', { query: '' }, carryOvers).value?.length ?? 0);
  return <Link command="archive.open">Archive{archived > 0 && ` · ${archived}`}</Link>;
}

function NeedsYou(): ReactNode {
  const agents = useWorkspace((view) => view.agents);
  // The order changes with time alone, as caches go cold.
  const order = useClock((now) =>
    needsYou(Object.values(agents), now)
      .map(({ id }) => id)
      .join(' '),
  );
  if (order === '') return null;
  const ids = order.split(' ');
  const rows = ids.map((id) => <WaitingRow key={id} id={id} />);
  const shown = Math.max(WAITING_ROWS, ids.filter((id) => agents[id] && !isFinished(agents[id])).length);
  return (
    <section aria-label="Needs you">
      <h2 className="heading">Needs you · {ids.length}</h2>
      <ShortList first={rows.slice(0, shown)} rest={rows.slice(shown)} what="more finished" />
    </section>
  );
}

function Project({ project: { folder, name } }: { project: ProjectView }): ReactNode {
  const depths = useWorkspace(
    useShallow((view) => {
      const agents = underParents(liveAgents(view).filter((agent) => agent.project === folder));
      return Object.fromEntries(agents.map(({ agent, depth }) => [agent.id, depth]));
    }),
  );
  const ids = Object.keys(depths);
  const create = (): void => openDialog({ name: 'new-agent', folder });
  return (
    <section aria-label={`Project ${name}`}>
      <div className="heading project row">
        <h2 className="grow clip" title={folder}>
          {name}
        </h2>
        {ids.length === 0 && (
          <IconButton
            icon={X}
            label={`Remove ${name} from the list`}
            onClick={() => act('projects.remove', { folder })}
          />
        )}
        <IconButton icon={Plus} label={`Add an agent to ${name}`} onClick={create} />
      </div>
      {ids.map((id) => (
        <AgentRow key={id} id={id} depth={depths[id] ?? 0} />
      ))}
      {ids.length === 0 && (
        <button type="button" className="item note" onClick={create}>
          No agents. Start one here
        </button>
      )}
    </section>
  );
}
