import { Popover } from 'radix-ui';
import type { ReactNode } from 'react';
import { cacheAdvice } from '../../app/compaction/cache-advice';
import type { AgentView } from '../../app/protocol/views';
import { resolveSetting, type Scope } from '../../app/settings/resolve';
import { Button } from '../controls/button';
import { useKind, useWorkspace } from '../engine/workspace';
import { setWithUndo } from './set-with-undo';

/** Says when an agent's cache is too short for its idle compaction, and mends that in one click. */
export function CacheOffer({ agent }: { agent: AgentView }): ReactNode {
  const scopes = useWorkspace((view) => view.settings);
  const cli = useKind(agent.kind);
  const advice = cli && cacheAdvice(agent, cli.capabilities, scopes);
  if (!cli || !advice) return null;

  const { id, name, project, kind } = agent;
  // A value for the whole CLI would not reach an agent that has a nearer one.
  const { source } = resolveSetting(advice.key, scopes, { agent: id, project, kind }, agent.cliChoices);
  const forAll = !['agent', 'cli', 'project'].includes(source);
  const scope: Scope = forAll ? { kind } : { agent: id };
  const whom = forAll ? `${cli.title} agents` : name;
  return (
    <div className="cache-offer">
      <p>{advice.text}</p>
      <div className="row">
        <Popover.Close asChild>
          <Button onClick={() => setWithUndo(advice.key, advice.value, scope, `${advice.offer}: set for ${whom}`)}>
            {advice.offer}
          </Button>
        </Popover.Close>
        <span className="note grow">for {whom}</span>
      </div>
    </div>
  );
}
