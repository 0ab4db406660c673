import type { ReactNode } from 'react';
import type { AgentView } from '../../app/protocol/views';
import { MINUTE } from '../../app/quantities';
import { describeCompaction, describeOutlook } from '../agents/wording';
import { useClock } from '../clock/use-clock';
import { runCommand } from '../commands/run';
import { setWithUndo } from '../context/set-with-undo';
import { Button } from '../controls/button';
import { Logo } from '../controls/logo';
import { useKind } from '../engine/workspace';
import { focusActivePane } from './layout';

/** How long a result stays up once the conversation has moved on. While the agent is idle it stays. */
const RESULT_SHOWN = MINUTE;

export function isBanner({ outlook }: AgentView): boolean {
  return outlook.kind !== 'none' && outlook.kind !== 'scheduled';
}

function neverHere({ id: agent, name }: AgentView): void {
  setWithUndo('compaction.auto', 'off', { agent }, `Automatic compaction is off for ${name}`);
}

function recentResult(agent: AgentView, now: number): string | null {
  const last = agent.compactions.at(-1);
  if (!last || isBanner(agent)) return null;
  const nothingSince =
    agent.state === 'idle' && agent.stateSince - last.at < RESULT_SHOWN && agent.outlook.kind === 'none';
  return nothingSince || now - last.at < RESULT_SHOWN ? describeCompaction(last) : null;
}

/** When the agent will be compacted or why not, the choices while that is near, and the result afterwards. */
export function CompactionBanner({ agent }: { agent: AgentView }): ReactNode {
  const { kind } = agent.outlook;
  const carriesOver = useKind(agent.kind)?.capabilities.offers === 'carry-over';
  const returning = 'trigger' in agent.outlook && agent.outlook.trigger === 'return' && agent.queue.length > 0;
  const result = useClock((now) => recentResult(agent, now));
  const outlook = useClock((now) => describeOutlook(agent.outlook, now));
  const trouble = ['failed', 'limited'].includes(agent.state) && !isBanner(agent) ? agent.detail : null;
  const text = trouble ?? result ?? outlook;
  const choose = (choice: () => void) => (): void => {
    choice();
    focusActivePane();
  };
  const skip = choose(() => runCommand('agent.skipCompaction', agent.id));
  const compact = choose(() => runCommand('agent.compact', agent.id));
  return (
    <>
      {!trouble && (result || isBanner(agent)) && <Logo size={13} />}
      <span className="grow clip" title={text} data-tone={trouble ? 'danger' : result ? 'accent' : undefined}>
        {text}
      </span>
      {(kind === 'announced' || kind === 'waiting') && (
        <Button onClick={skip}>{returning ? 'Send without compacting' : 'Skip'}</Button>
      )}
      {kind === 'announced' && (
        <>
          {!returning && (
            <span className="when-roomy">
              <Button onClick={choose(() => neverHere(agent))}>Never here</Button>
            </span>
          )}
          <Button look="primary" onClick={compact}>
            Now
          </Button>
        </>
      )}
      {kind === 'offered' && (
        <>
          <Button onClick={skip}>Dismiss</Button>
          {carriesOver ? (
            <Button look="primary" onClick={() => runCommand('agent.carryOver', agent.id)}>
              Carry over…
            </Button>
          ) : (
            <Button look="primary" onClick={compact}>
              Compact now
            </Button>
          )}
        </>
      )}
      {kind === 'stopped' && <Button onClick={compact}>Compact now</Button>}
    </>
  );
}
