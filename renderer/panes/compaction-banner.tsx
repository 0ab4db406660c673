import type { ReactNode } from 'react';
import type { AgentView } from '../../app/protocol/views';
import { MINUTE } from '../../app/quantities';
import { describeCompaction, describeOutlook } from '../agents/wording';
import { useClock } from '../clock/use-clock';
import { runCommand } from '../commands/run';
import { Button } from '../controls/button';
import { Logo } from '../controls/logo';
import { useWorkspace } from '../engine/workspace';
import { act, showToast } from '../notices/toasts';
import { focusActivePane } from './layout';

/** How long a result stays up once the conversation has moved on. While the agent is idle it stays. */
const RESULT_SHOWN = MINUTE;

export function isBanner({ outlook }: AgentView): boolean {
  return outlook.kind !== 'none' && outlook.kind !== 'scheduled';
}

function neverHere({ id: agent, name }: AgentView): void {
  const key = 'compaction.auto';
  const before = useWorkspace.getState().settings.find((scope) => scope.agent === agent)?.values[key] ?? null;
  const undo = { label: 'Undo', run: () => act('settings.set', { key, value: before, scope: { agent } }) };
  act('settings.set', { key, value: 'off', scope: { agent } }, () =>
    showToast({ key: `never ${agent}`, tone: 'muted', title: `Automatic compaction is off for ${name}`, action: undo }),
  );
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
      {(kind === 'announced' || kind === 'waiting') && <Button onClick={skip}>Skip</Button>}
      {kind === 'announced' && (
        <>
          <span className="when-roomy">
            <Button onClick={choose(() => neverHere(agent))}>Never here</Button>
          </span>
          <Button look="primary" onClick={compact}>
            Now
          </Button>
        </>
      )}
      {kind === 'stopped' && <Button onClick={compact}>Compact now</Button>}
    </>
  );
}
