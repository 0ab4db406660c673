import { ChevronRight, Ellipsis } from 'lucide-react';
import { ContextMenu, DropdownMenu } from 'radix-ui';
import { Fragment, type ReactElement, type ReactNode } from 'react';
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
  readonly Parts: typeof ContextMenu | typeof DropdownMenu;
}

export function Items({ id, sections, Parts }: ItemsProps): ReactNode {
  const agent = useAgent(id);
  const command = (command: CommandId): ReactNode => (
    // An open menu traps the focus, so the command waits for it to close.
    <Parts.Item key={command} className="item" onSelect={() => setTimeout(() => runCommand(command, id))}>
      <span className="grow">{titleOf(command)}</span>
      <Keys command={command} />
    </Parts.Item>
  );
  const submenu = ({ title, commands }: Submenu): ReactNode => (
    <Parts.Sub key={title}>
      <Parts.SubTrigger className="item">
        <span className="grow">{title}</span>
        <ChevronRight size={14} data-tone="muted" />
      </Parts.SubTrigger>
      <Parts.Portal>
        <Parts.SubContent className="floating menu" sideOffset={4} collisionPadding={8}>
          <Items id={id} sections={[commands]} Parts={Parts} />
        </Parts.SubContent>
      </Parts.Portal>
    </Parts.Sub>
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

export function AgentContextMenu({ id, children }: { id: string; children: ReactElement }): ReactNode {
  return (
    <ContextMenu.Root modal={false}>
      <ContextMenu.Trigger asChild>{children}</ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Content className="floating menu" onCloseAutoFocus={returnFocusToPane}>
          <Items id={id} sections={agentSections(whole('Git'))} Parts={ContextMenu} />
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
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
          <Items id={id} sections={docked ? agentSections(whole('Git'), PANE) : agentSections()} Parts={DropdownMenu} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
