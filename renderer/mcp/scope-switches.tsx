import './mcp.css';
import type { ReactNode } from 'react';
import { isAtWork } from '../../app/agent/state';
import { OWN_SERVER, targetOf } from '../../app/mcp/definition';
import { serverSwitch } from '../../app/mcp/in-force';
import type { AgentView } from '../../app/protocol/views';
import type { Scope } from '../../app/settings/resolve';
import { Button } from '../controls/button';
import { useAgent, useWorkspace } from '../engine/workspace';
import { act } from '../notices/toasts';
import { OWN_SERVER_HELP } from './own-server';
import { Switch } from './switch';

/** Which servers are on for one scope. */
export function ScopeSwitches({ scope, subject }: { scope: Scope; subject: Scope }): ReactNode {
  const servers = useWorkspace((view) => view.mcpServers);
  const settings = useWorkspace((view) => view.settings);
  const agent = useAgent(scope.agent);
  const rows = [
    { name: OWN_SERVER, about: OWN_SERVER_HELP },
    ...servers.map(({ name, definition }) => ({ name, about: targetOf(definition) })),
  ];
  const on = rows.map(({ name }) => name).filter((name) => serverSwitch(name, settings, subject).on);
  return (
    <fieldset className="mcp-switches" aria-label="MCP servers">
      {rows.map(({ name, about }) => (
        <Switch key={name} name={name} scope={scope} subject={subject}>
          <span>{name}</span>
          <span className="note grow clip" title={about}>
            {about}
          </span>
        </Switch>
      ))}
      {agent && agent.pid !== null && on.join() !== agent.mcpServers.join() ? (
        <Restart agent={agent} />
      ) : (
        <p className="note">An agent is given its servers as it starts. Add more under MCP servers, on the left.</p>
      )}
    </fieldset>
  );
}

function Restart({ agent }: { agent: AgentView }): ReactNode {
  const busy = isAtWork(agent.state);
  return (
    <div className="row" role="status">
      <span className="mcp-remark grow" data-tone="warning">
        This applies from its next start. A restart keeps the conversation{busy && ', and cuts its turn short'}.
      </span>
      <Button onClick={() => act('agents.restart', { agent: agent.id })}>Restart now</Button>
    </div>
  );
}
