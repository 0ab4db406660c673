import './budget.css';
import { Wallet } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../app/budget/tally';
import type { AgentView } from '../../app/protocol/views';
import { formatDollars, formatSize } from '../../app/quantities';
import { Button, IconButton } from '../controls/button';
import { Facts } from '../controls/facts';
import { useKind } from '../engine/workspace';
import { useToolToggle } from '../panes/pane-state';
import { Popover } from '../panes/popover';
import { CapsForm } from './caps-form';
import { capFigures, capTone, tightestCap } from './standing';

const CAP_TITLES = { agent: 'Budget', family: 'Shared budget', project: 'Project today' };

/** The budget in a pane's header. It opens what the agent has spent, and its caps. */
export function BudgetButton({ agent }: { agent: AgentView }): ReactNode {
  const toggle = useToolToggle(agent.id, 'budget');
  if (!useKind(agent.kind)?.capabilities.spend) return null;
  const cap = tightestCap(agent.caps);
  const trigger = cap ? (
    <Button
      data-budget
      look="quiet"
      data-tone={capTone(cap)}
      aria-label={`Budget of ${agent.name}: ${capFigures(cap)}`}
    >
      <Wallet size={14} className="when-narrow" />
      <span className="when-wide">
        {CAP_TITLES[cap.scope]} {capFigures(cap)}
      </span>
    </Button>
  ) : (
    <IconButton data-budget icon={Wallet} label={`Set a budget for ${agent.name}`} />
  );
  return (
    <>
      <Popover label="Budget" trigger={trigger} {...toggle}>
        <Spend agent={agent} />
        <CapsForm agent={agent} />
      </Popover>
      <span className="divider when-wide" />
    </>
  );
}

function Spend({ agent: { spend, spendToday, cost } }: { agent: AgentView }): ReactNode {
  const facts = {
    Counted: `${formatSize(counted(spend))} tokens, ${formatSize(counted(spendToday))} of them today`,
    'Made up of': `${formatSize(spend.input)} input · ${formatSize(spend.cacheWrite)} cache writes · ${formatSize(spend.output)} output`,
    'Cache reads': `${formatSize(spend.cacheRead)} tokens, not counted`,
    Cost: cost === null ? 'Unknown: one of its models has no price' : `About ${formatDollars(cost)} at API prices`,
  };
  return <Facts facts={facts} />;
}
