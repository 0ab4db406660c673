import { ChevronRight, Ellipsis } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { Fragment, type MouseEvent, type ReactNode } from 'react';
import { create } from 'zustand';
import { type CommandId, commands, type Menu, titleOf } from '../../app/commands';
import { Keys } from '../commands/keys';
import { canRun, runCommand } from '../commands/run';
import { IconButton } from '../controls/button';
import { useAgent } from '../engine/workspace';
import { returnFocusToPane } from '../panes/layout';

interface Submenu {
  readonly title: string;
  readonly commands: readonly CommandId[];
}
type Sections = readonly (readonly (CommandId | Submenu)[])[];

const whole = (title: Menu): Submenu => ({
  title,
  commands: commands.filter(({ menu }) => menu === title).map(({ id }) => id),
});
const PANE: Submenu = {
  title: 'Pane',
  commands: ['pane.zoom', 'pane.splitRight', 'pane.splitDown', 'pane.find', 'pane.close'],
};

const agentSections = (...submenus: Submenu[]): Sections => [
  ['agent.raiseCap', 'agent.dismiss', 'agent.compact', 'agent.carryOver', 'agent.budget', 'agent.relay'],
  submenus,
  ['agent.rename', 'agent.duplicate', 'agent.openInEditor', 'agent.mute', 'agent.unmute'],
  ['agent.details', 'agent.settings', 'agent.mcp'],
  ['agent.restart', 'agent.stop', 'agent.archive'],
];

interface ItemsProps {
  readonly id: string;
  readonly sections: Sections;
}

export function Items({ id, sections }: ItemsProps): ReactNode {
  const agent = useAgent(id);
  const command = (command: CommandId): ReactNode => (
    // An open menu traps the focus, so the command waits for it to close.
    <DropdownMenu.Item key={command} className="item" onSelect={() => setTimeout(() => runCommand(command, id))}>
      <span className="grow">{titleOf(command)}</span>
      <Keys command={command} />
    </DropdownMenu.Item>
  );
  const submenu = ({ title, commands }: Submenu): ReactNode => (
    <DropdownMenu.Sub key={title}>
      <DropdownMenu.SubTrigger className="item">
        <span className="grow">{title}</span>
        <ChevronRight size={14} data-tone="muted" />
      </DropdownMenu.SubTrigger>
      <DropdownMenu.Portal>
        <DropdownMenu.SubContent className="floating menu" sideOffset={4} collisionPadding={8}>
          <Items id={id} sections={[commands]} />
        </DropdownMenu.SubContent>
      </DropdownMenu.Portal>
    </DropdownMenu.Sub>
  );
  return sections
    .map((section) => section.filter((entry) => typeof entry !== 'string' || canRun(entry, agent)))
    .filter((section) => section.length > 0)
    .map((section, index) => (
      <Fragment key={JSON.stringify(section[0])}>
        {index > 0 && <hr />}
        {section.map((entry) => (typeof entry === 'string' ? command(entry) : submenu(entry)))}
      </Fragment>
    ));
}

const useContextMenu = create<{ readonly id: string; readonly x: number; readonly y: number } | null>(() => null);

export function openContextMenu(id: string, event: MouseEvent): void {
  event.preventDefault();
  useContextMenu.setState({ id, x: event.clientX, y: event.clientY }, true);
}

/** One for all rows and tabs: even a closed menu listens to every key, and so delays each echo. */
export function AgentContextMenu(): ReactNode {
  const at = useContextMenu();
  if (!at) return null;
  return (
    <DropdownMenu.Root
      key={JSON.stringify(at)}
      open
      modal={false}
      onOpenChange={() => useContextMenu.setState(null, true)}
    >
      <DropdownMenu.Trigger asChild>
        <span style={{ position: 'fixed', left: at.x, top: at.y }} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          aria-label="Agent menu"
          aria-labelledby={undefined}
          className="floating menu"
          side="right"
          align="start"
          sideOffset={2}
          collisionPadding={8}
          onCloseAutoFocus={returnFocusToPane}
        >
          <Items id={at.id} sections={agentSections(whole('Git'))} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

/** A phone's page is not `docked`: it has no panes to arrange and no Changes tab. */
export function PaneMenu({ id, docked = true }: { id: string; docked?: boolean }): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <IconButton icon={Ellipsis} label="Pane menu" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="floating menu" align="end" sideOffset={4} onCloseAutoFocus={returnFocusToPane}>
          <Items id={id} sections={docked ? agentSections(whole('Git'), PANE) : agentSections()} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
