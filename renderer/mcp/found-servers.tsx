import type { ReactNode } from 'react';
import type { FoundServerView } from '../../app/protocol/mcp';
import { shortFolder } from '../agents/wording';
import { Button } from '../controls/button';
import { ErrorText } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { call } from '../engine/connection';
import { useAnswer } from '../engine/use-answer';
import { useWorkspace } from '../engine/workspace';

/** The servers that can be imported. */
export function FoundServers(): ReactNode {
  const names = useWorkspace((view) => view.mcpServers.map(({ name }) => name).join());
  const { value: found, error } = useAnswer('mcp.find', {}, names);
  return (
    <>
      <p className="note">
        {found?.length === 0
          ? "There is no server in your CLIs' configs, or in your projects' own."
          : 'Importing copies a server, so that your other CLIs can have it too. It runs nothing, and changes no config.'}
      </p>
      <ErrorText>{error}</ErrorText>
      <ul aria-label="Servers to import">
        {found?.map((server) => (
          <Found key={server.id} server={server} />
        ))}
      </ul>
    </>
  );
}

function Found({ server: { id, name, file, inProject, target, obstacle } }: { server: FoundServerView }): ReactNode {
  const home = useWorkspace((view) => view.host.home);
  const { busy, error, run } = useAttempt();
  return (
    <li className="stored row" aria-label={name}>
      <div className="grow">
        <p>
          {name} <span className="note">in {shortFolder(file, home)}</span>
        </p>
        <p className="note verbatim">{obstacle ?? target}</p>
        {inProject && !obstacle && (
          <p className="mcp-remark" data-tone="warning">
            This came with the project. Import it only if you trust it.
          </p>
        )}
        <ErrorText>{error}</ErrorText>
      </div>
      {!obstacle && (
        <Button aria-busy={busy} onClick={() => run(() => call('mcp.import', { id }))}>
          Import
        </Button>
      )}
    </li>
  );
}
