import './mcp.css';
import { type ReactNode, useState } from 'react';
import { OWN_SERVER, targetOf } from '../../app/mcp/definition';
import type { McpServerView, McpTool } from '../../app/protocol/mcp';
import { Button } from '../controls/button';
import { ConfirmButton } from '../controls/confirm-button';
import { ErrorText } from '../controls/field';
import { Scroller } from '../controls/scroller';
import { useAttempt } from '../controls/use-attempt';
import { call } from '../engine/connection';
import { useWorkspace } from '../engine/workspace';
import { FoundServers } from './found-servers';
import { OWN_SERVER_HELP } from './own-server';
import { ServerForm } from './server-form';
import { WhereOn } from './where-on';

/** The user's MCP servers, and the ways to add one. */
export function ServersPage(): ReactNode {
  const servers = useWorkspace((view) => view.mcpServers);
  return (
    <>
      <p className="note">
        Add a server once, and any CLI that allows it is given it as it starts, beside its own. To turn one on for a
        single agent, choose MCP servers in that agent's menu.
      </p>
      <ul aria-label="Your MCP servers">
        <Server name={OWN_SERVER} />
        {servers.map((server) => (
          <Server key={`${server.name} ${targetOf(server.definition)}`} name={server.name} stored={server} />
        ))}
      </ul>
      <h3 className="heading">Add a server</h3>
      <ServerForm />
      <h3 className="heading">In your CLIs' configs</h3>
      <FoundServers />
    </>
  );
}

function Server({ name, stored }: { name: string; stored?: McpServerView }): ReactNode {
  const [editing, setEditing] = useState(false);
  const [tools, setTools] = useState<readonly McpTool[]>();
  const { busy, error, run } = useAttempt();
  const test = (): void => {
    setTools(undefined);
    run(() => call('mcp.test', { name }).then(setTools));
  };
  return (
    <li className="stored" aria-label={name}>
      <div className="row">
        <div className="grow">
          <p>{name}</p>
          <p className="note verbatim">{stored ? targetOf(stored.definition) : OWN_SERVER_HELP}</p>
        </div>
        <Button onClick={test} aria-busy={busy}>
          {busy ? 'Testing…' : 'Test'}
        </Button>
        {stored && (
          <>
            <Button onClick={() => setEditing(true)}>Edit</Button>
            <ConfirmButton
              consequence="Remove it and its secrets"
              confirmed={() => run(() => call('mcp.remove', { name }))}
            >
              Remove
            </ConfirmButton>
          </>
        )}
      </div>
      <WhereOn name={name} />
      <ErrorText>{error}</ErrorText>
      {tools && <Tools tools={tools} />}
      {editing && <ServerForm stored={stored} done={() => setEditing(false)} />}
    </li>
  );
}

function Tools({ tools }: { tools: readonly McpTool[] }): ReactNode {
  return (
    <div role="status">
      <p className="mcp-remark" data-tone="good">
        It answers, and has {tools.length === 1 ? '1 tool' : `${tools.length} tools`}.
      </p>
      <Scroller className="mcp-tools">
        <dl className="facts">
          {tools.map(({ name, description }) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd className="clip" title={description}>
                {description}
              </dd>
            </div>
          ))}
        </dl>
      </Scroller>
    </div>
  );
}
