import type { ReactNode } from 'react';
import type { AgentView, Variable } from '../../app/protocol/views';
import { Facts } from '../controls/facts';
import { ErrorText } from '../controls/field';
import { Scroller } from '../controls/scroller';
import { Dialog } from '../dialogs/dialog';
import { useAnswer } from '../engine/use-answer';
import { useAgent, useKind, useOtherAccount } from '../engine/workspace';

const BACKENDS = { tmux: 'tmux: it keeps running when Bellows quits', pty: 'Direct PTY: it ends when Bellows quits' };
/** The many that every program gets come last. */
const INHERITED = 'login shell';

export function DetailsDialog({ id }: { id: string }): ReactNode {
  const agent = useAgent(id);
  return (
    <Dialog title={`Details of ${agent?.name}`} width={640}>
      {agent && <Details agent={agent} />}
    </Dialog>
  );
}

function Details({ agent }: { agent: AgentView }): ReactNode {
  const { id, kind, cwd, args, backend, pid, conversation } = agent;
  const { value: variables, error } = useAnswer('agents.variables', { agent: id }, pid);
  const { title = kind, capabilities } = useKind(kind) ?? {};
  const facts = {
    CLI: title,
    Folder: cwd,
    Account: useOtherAccount(agent) ?? 'The default',
    Arguments: args.map((word) => (/^[^\s"']+$/.test(word) ? word : JSON.stringify(word))).join(' ') || 'None',
    ...(!capabilities?.chat && {
      'Back end': backend ? BACKENDS[backend] : 'Chosen when it starts',
      'Process id': String(pid ?? 'Not running'),
    }),
    Conversation: conversation ?? 'None',
  };
  return (
    <Scroller className="dialog-body stack agent-details">
      <Facts facts={facts} />
      <h3>Variables</h3>
      {variables && (
        <p className="note">
          {variables.length > 0 ? 'By where each came from. Values are never shown.' : 'Start the agent to see them.'}
        </p>
      )}
      {variables && <Facts facts={bySource(variables)} />}
      <ErrorText>{error}</ErrorText>
    </Scroller>
  );
}

function bySource(variables: readonly Variable[]): Record<string, string> {
  const sources = [...new Set(variables.map(({ source }) => source))];
  const namesFrom = (source: string): string[] =>
    variables.flatMap((each) => (each.source === source ? each.name : []));
  return Object.fromEntries(
    sources
      .sort((a, b) => Number(a === INHERITED) - Number(b === INHERITED) || a.localeCompare(b))
      .map((source) => [source.replace(/^./, (first) => first.toUpperCase()), namesFrom(source).sort().join(', ')]),
  );
}
