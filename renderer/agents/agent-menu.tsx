import { Ellipsis } from 'lucide-react';
import { ContextMenu, DropdownMenu } from 'radix-ui';
import { Fragment, type ReactElement, type ReactNode } from 'react';
import { type CommandId, titleOf } from '../../app/commands';
import { Keys } from '../commands/keys';
import { canRun, runCommand } from '../commands/run';
import { IconButton } from '../controls/button';
import { useAgent } from '../engine/workspace';
import { returnFocusToPane } from '../panes/layout';

const AGENT_SECTIONS: readonly (readonly CommandId[])[] = [
  ['agent.raiseCap', 'agent.dismiss', 'agent.budget', 'agent.relay', 'agent.mute', 'agent.unmute'],
  ['agent.rename', 'agent.duplicate', 'agent.openInEditor', 'agent.details', 'agent.settings', 'agent.mcp'],
  ['git.changes', 'git.merge', 'git.remove'],
  ['agent.compact', 'agent.carryOver', 'agent.restart', 'agent.stop', 'agent.archive'],
];
const PANE_SECTION: readonly CommandId[] = [
  'pane.zoom',
  'pane.splitRight',
  'pane.splitDown',
  'pane.find',
  'pane.close',
];

interface ItemsProps {
  readonly id: string;
  readonly sections: typeof AGENT_SECTIONS;
  readonly Item: typeof ContextMenu.Item | typeof DropdownMenu.Item;
}

export function Items({ id, sections, Item }: ItemsProps): ReactNode {
  const agent = useAgent(id);
  return sections.map((section, index) => (
    <Fragment key={section[0]}>
      {index > 0 && <hr />}
      {section
        .filter((command) => canRun(command, agent))
        .map((command) => (
          // An open menu traps the focus, so the command waits for it to close.
          <Item key={command} className="item" onSelect={() => setTimeout(() => runCommand(command, id))}>
            <span className="grow">{titleOf(command)}</span>
            <Keys command={command} />
          </Item>
        ))}
    </Fragment>
  ));
}

export function AgentContextMenu({ id, children }: { id: string; children: ReactElement }): ReactNode {
  return (
    <ContextMenu.Root modal={false}>
      <ContextMenu.Trigger asChild>{children}</ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Content className="floating menu" onCloseAutoFocus={returnFocusToPane}>
          <Items id={id} sections={AGENT_SECTIONS} Item={ContextMenu.Item} />
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  );
}

export function PaneMenu({ id }: { id: string }): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <IconButton icon={Ellipsis} label="Pane menu" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="floating menu" align="end" sideOffset={4} onCloseAutoFocus={returnFocusToPane}>
          <Items id={id} sections={[...AGENT_SECTIONS, PANE_SECTION]} Item={DropdownMenu.Item} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
