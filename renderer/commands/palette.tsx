import './palette.css';
import { Command } from 'cmdk';
import { type ReactNode, useState } from 'react';
import { flushSync } from 'react-dom';
import { commands } from '../../app/commands';
import type { AgentView } from '../../app/protocol/views';
import { StateIcon } from '../agents/state-icon';
import { shortFolder } from '../agents/wording';
import { Dialog } from '../dialogs/dialog';
import { closeDialog } from '../dialogs/dialog-state';
import { liveAgents, useAgent, useWorkspace } from '../engine/workspace';
import { GRIDS } from '../panes/grid';
import { arrangeGrid, revealAgent } from '../panes/layout';
import { useActiveAgent } from '../panes/pane-state';
import { Keys } from './keys';
import { canRun, runCommand } from './run';

/** Every typed word must occur. Loose matching would let Enter run a command that the user never meant. */
function score(_value: string, search: string, keywords: string[] = []): number {
  const text = keywords.join(' ').toLowerCase();
  const wanted = search.trim().toLowerCase();
  if (!wanted.split(/\s+/).every((word) => text.includes(word))) return 0;
  return keywords[0]?.toLowerCase() === wanted ? 1 : text.startsWith(wanted) ? 0.8 : 0.5;
}

function Entry({
  id,
  words,
  run,
  children,
}: {
  id: string;
  words: string[];
  run: () => void;
  children: ReactNode;
}): ReactNode {
  const choose = (): void => {
    // The palette traps the focus until it is gone.
    flushSync(closeDialog);
    run();
  };
  return (
    <Command.Item className="item" value={id} keywords={words} onSelect={choose}>
      {children}
    </Command.Item>
  );
}

export function Palette(): ReactNode {
  const [search, setSearch] = useState('');
  const view = useWorkspace();
  const active = useAgent(useActiveAgent() ?? undefined);
  const placeOf = ({ cwd, project, worktree }: AgentView): string =>
    worktree ? `${shortFolder(project, view.host.home)} · ${worktree.branch}` : shortFolder(cwd, view.host.home);
  return (
    <Dialog title="Command palette" width={600} bare>
      <Command className="palette" label="Search agents and commands" filter={score} vimBindings={false} loop>
        <Command.Input placeholder="Search agents and commands" value={search} onValueChange={setSearch} />
        <Command.List>
          <Command.Empty className="note">
            Nothing matches. Try an agent's name, or a word such as "grid".
          </Command.Empty>
          <Command.Group heading="Agents">
            {liveAgents(view).map((agent) => (
              <Entry
                key={agent.id}
                id={agent.id}
                words={[agent.name, agent.kind, placeOf(agent)]}
                run={() => revealAgent(agent.id)}
              >
                <StateIcon agent={agent} />
                <span className="grow clip">{agent.name}</span>
                <span className="note clip">{placeOf(agent)}</span>
              </Entry>
            ))}
          </Command.Group>
          <Command.Group heading={active ? `Commands · ${active.name}` : 'Commands'}>
            {commands
              .filter(({ id }) => id !== 'palette.open' && canRun(id, active))
              .map(({ id, title }) => (
                <Entry key={id} id={id} words={[title]} run={() => runCommand(id)}>
                  <span className="grow">{title}</span>
                  <Keys command={id} />
                </Entry>
              ))}
            {search !== '' &&
              GRIDS.map((grid) => {
                const typed = `${grid.columns}x${grid.rows}`;
                const title = `Grid ${grid.columns} × ${grid.rows}`;
                return (
                  <Entry key={typed} id={typed} words={[title, typed]} run={() => arrangeGrid(grid)}>
                    {title}
                  </Entry>
                );
              })}
          </Command.Group>
        </Command.List>
      </Command>
    </Dialog>
  );
}
