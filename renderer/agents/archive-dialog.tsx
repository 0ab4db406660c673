import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { Button } from '../controls/button';
import { ErrorText } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { Dialog } from '../dialogs/dialog';
import { closeDialog } from '../dialogs/dialog-state';
import { call } from '../engine/connection';
import { useWorkspace } from '../engine/workspace';
import { revealAgent } from '../panes/layout';
import { shortFolder } from './wording';

export function ArchiveDialog(): ReactNode {
  const archived = useWorkspace(
    useShallow((view) =>
      Object.values(view.agents)
        .filter((agent) => agent.archived)
        .reverse(),
    ),
  );
  const home = useWorkspace((view) => view.host.home);
  const { error, run } = useAttempt();
  const restore = async (agent: string): Promise<void> => {
    await call('agents.restart', { agent });
    closeDialog();
    revealAgent(agent);
  };
  return (
    <Dialog title="Archive">
      <div className="dialog-body stack">
        <p className="note">
          {archived.length === 0
            ? "Nothing is archived. Choose Move to the archive in an agent's menu to stop it and keep its conversation here."
            : 'Restoring an agent starts it again and resumes its conversation.'}
        </p>
        <ErrorText>{error}</ErrorText>
        {archived.map((agent) => (
          <div key={agent.id} className="row">
            <span className="clip">{agent.name}</span>
            <span className="grow clip note">
              {agent.kind} · {shortFolder(agent.cwd, home)}
            </span>
            <Button aria-label={`Restore ${agent.name}`} onClick={() => run(() => restore(agent.id))}>
              Restore
            </Button>
          </div>
        ))}
      </div>
    </Dialog>
  );
}
