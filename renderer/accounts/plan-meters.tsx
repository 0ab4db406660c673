import '../agents/agents.css';
import './accounts.css';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { asOf } from '../../app/limits/readings';
import {
  accountLabel,
  describeAge,
  describePace,
  describeReset,
  describeSpend,
  formatPercent,
  windowLabel,
} from '../../app/limits/wording';
import type { AccountView, PlanWindow } from '../../app/protocol/accounts';
import type { WorkspaceView } from '../../app/protocol/views';
import { DAY, MINUTE } from '../../app/quantities';
import type { Tone } from '../agents/wording';
import { useClock } from '../clock/use-clock';
import { Button } from '../controls/button';
import { liveAgents, useKind, useWorkspace } from '../engine/workspace';
import { Popover } from '../panes/popover';

/** From this age the bar itself says how old a reading is. */
const OLD = 10 * MINUTE;

/** Those that have reported a plan, or that an agent uses. */
function metered(view: WorkspaceView): AccountView[] {
  const agents = liveAgents(view);
  const inUse = ({ id, kind }: AccountView): boolean =>
    agents.some((agent) => agent.account === id && agent.kind === kind);
  return view.accounts.filter((account) => account.windows.length > 0 || inUse(account));
}

export function PlanMeters(): ReactNode {
  const accounts = useWorkspace(useShallow(metered));
  return (
    <div className="plan-meters row">
      {accounts.map((account) => (
        <AccountMeters key={account.id} account={account} />
      ))}
    </div>
  );
}

function AccountMeters({ account }: { account: AccountView }): ReactNode {
  const label = accountLabel(useKind(account.kind)?.title ?? account.kind, account);
  const spend = useWorkspace((view) => describeSpend(account, Object.values(view.agents)));
  const { windows } = account;
  const age = useClock((now) => {
    const [oldest] = [...windows].sort((a, b) => a.readAt - b.readAt);
    return oldest && now - oldest.readAt >= OLD ? describeAge(oldest, now) : null;
  });
  const trigger = (
    <Button look="quiet" data-plan={windows.length > 0}>
      <strong>{label}</strong>
      {windows.length === 0 && spend}
      {windows.map((window) => (
        <Brief key={windowLabel(window)} window={window} />
      ))}
      {age && <span>read {age}</span>}
    </Button>
  );
  return (
    <Popover label={`Plan of ${label}`} trigger={trigger} content={{ side: 'top', align: 'start' }}>
      <h2 className="plan-title">{label}</h2>
      {windows.map((window) => (
        <Detail key={windowLabel(window)} window={window} />
      ))}
      <p className="note">
        {windows.length === 0 &&
          'It has reported no plan limits. A plan reports them with a reply; an API key has none. '}
        Its agents have used {spend}, not counting cache reads.
      </p>
    </Popover>
  );
}

/** The window as it stands now. It renders again at its reset. */
function useCurrent(window: PlanWindow): PlanWindow {
  const hasReset = useClock((now) => asOf(window, now) !== window);
  return hasReset ? asOf(window, Number.POSITIVE_INFINITY) : window;
}

function toneOf({ usedPercent }: PlanWindow): Tone | undefined {
  if (usedPercent >= 95) return 'danger';
  return usedPercent >= 80 ? 'warning' : undefined;
}

function clockTime(time: number): string {
  const weekday = time - Date.now() >= DAY ? 'short' : undefined;
  return new Date(time).toLocaleString([], { weekday, hour: 'numeric', minute: '2-digit' });
}

/** Decoration: the figure always stands beside it. */
function Bar({ window }: { window: PlanWindow }): ReactNode {
  return (
    <span className="meter" data-tone={toneOf(window)} aria-hidden="true">
      <span style={{ width: `${Math.min(100, window.usedPercent)}%` }} />
    </span>
  );
}

function Brief({ window }: { window: PlanWindow }): ReactNode {
  const current = useCurrent(window);
  return (
    <span className="plan-brief">
      {windowLabel(window)} <Bar window={current} /> <b>{formatPercent(current)}</b>
      {toneOf(current) && current.resetsAt !== null && ` resets ${clockTime(current.resetsAt)}`}
    </span>
  );
}

function Detail({ window }: { window: PlanWindow }): ReactNode {
  const current = useCurrent(window);
  const reset = useClock((now) => describeReset(window, now));
  const pace = useClock((now) => describePace(window, now));
  const age = useClock((now) => describeAge(window, now));
  return (
    <section className="plan-detail">
      <h3 className="row">
        <span className="grow">{windowLabel(window)}</span>
        {formatPercent(current)} used
      </h3>
      <Bar window={current} />
      <p className="note row">
        <span className="grow">
          {reset}
          {current.resetsAt !== null && `, ${clockTime(current.resetsAt)}`}
        </span>
        Read {age}
      </p>
      {pace && <p className="note">{pace}</p>}
    </section>
  );
}
