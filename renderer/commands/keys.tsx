import type { ReactNode } from 'react';
import { type CommandId, keysFor } from '../../app/commands';
import { useWorkspace } from '../engine/workspace';
import { displayKeys } from './accelerator';

/** The shortcut in force for a command, as this platform writes it. */
export function useKeys(command: CommandId): string | null {
  return useWorkspace(({ host, shortcuts }) => {
    const keys = keysFor(command, host.platform, shortcuts);
    return keys && displayKeys(keys, host.platform);
  });
}

export function Keys({ command }: { command: CommandId }): ReactNode {
  const keys = useKeys(command);
  return keys && <kbd>{keys}</kbd>;
}
