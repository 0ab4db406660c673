import type { ReactNode } from 'react';
import { describeWaitingSummary } from '../../app/carry-over/wording';
import type { AgentView } from '../../app/protocol/views';
import { Button } from '../controls/button';
import { openDialog } from '../dialogs/dialog-state';
import { useKind } from '../engine/workspace';
import { act } from '../notices/toasts';
import { focusActivePane } from './layout';
import { showTab, type Tab } from './pane-state';

type Stage = 'offered' | 'waiting' | 'carried';

/** What the footer has to say of a carry-over. The Conversation tab shows the summary itself. */
export function carryOverStage({ carryOverWaits, state, summary }: AgentView, tab: Tab): Stage | null {
  if (carryOverWaits !== null) return 'waiting';
  if (state === 'limited') return 'offered';
  return summary !== null && tab === 'terminal' ? 'carried' : null;
}

export function CarryOverBanner({ agent, stage }: { agent: AgentView; stage: Stage }): ReactNode {
  const { id } = agent;
  const kind = useKind(agent.kind);
  const byHand = kind?.capabilities.offers !== undefined;
  if (byHand && stage === 'carried') return <SummaryOffer agent={agent} />;
  const { text, action, run } = {
    offered: {
      text: 'At its usage limit. Another CLI or account can go on.',
      action: 'Move…',
      run: () => openDialog({ name: 'compact', agent: id, carryOver: true }),
    },
    waiting: {
      text: `The move to a new conversation waits. ${agent.carryOverWaits}`,
      action: 'Cancel',
      run: () => act('carryOver.cancel', { agent: id }),
    },
    carried: {
      text: describeWaitingSummary(agent, kind),
      action: 'Show it',
      run: () => showTab(id, 'conversation'),
    },
  }[stage];
  return (
    <>
      <span className="grow clip" role="status" title={text}>
        {text}
      </span>
      <Button onClick={run}>{action}</Button>
    </>
  );
}

/** For a CLI that is typed into only by a click. */
function SummaryOffer({ agent: { id: agent, summary } }: { agent: AgentView }): ReactNode {
  return (
    <>
      <span className="grow clip" role="status" title={summary ?? undefined}>
        At its prompt, paste the summary and add your request.
      </span>
      <Button onClick={() => act('carryOver.edit', { agent, text: '' })}>Discard</Button>
      <Button look="primary" onClick={() => act('carryOver.paste', { agent }, focusActivePane)}>
        Paste summary
      </Button>
    </>
  );
}
