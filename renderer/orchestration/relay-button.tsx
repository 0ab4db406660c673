import { ArrowRightLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { describeRelay } from '../../app/orchestration/relay';
import { Button, IconButton } from '../controls/button';
import { useWorkspace } from '../engine/workspace';
import { act } from '../notices/toasts';
import { Popover } from '../panes/popover';

/** Shown while the agent takes part in a relay. */
export function RelayButton({ agent }: { agent: string }): ReactNode {
  const lines = useWorkspace(
    useShallow(({ relays, agents }) =>
      relays
        .filter(({ from, to }) => from === agent || to === agent)
        .map((relay) => describeRelay(relay, (id) => agents[id]?.name ?? id)),
    ),
  );
  if (lines.length === 0) return null;
  return (
    <Popover label="Relay" trigger={<IconButton icon={ArrowRightLeft} label="Relay" data-tone="accent" />}>
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
      <Button onClick={() => act('relays.remove', { agent })}>Stop passing replies</Button>
    </Popover>
  );
}
