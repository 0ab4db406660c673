import { type ReactNode, useState } from 'react';
import { formatSize } from '../../app/quantities';
import { usageCsv } from '../../app/usage/csv';
import type { DayRange, UsageHistory } from '../../app/usage/history';
import { PRICES_DATE } from '../../app/usage/price-table';
import {
  formatCost,
  formatCount,
  type Grouping,
  groupsOf,
  PART_LABELS,
  PARTS,
  totalsOf,
} from '../../app/usage/summary';
import { Button } from '../controls/button';
import { useWorkspace } from '../engine/workspace';
import { BreakdownTable, GROUPING_LABELS } from './breakdown-table';
import { Choice } from './choice';
import { DayChart } from './day-chart';
import { type Measure, stacksOf } from './day-stacks';

interface Props {
  /** Only the rows in `range`. */
  readonly history: UsageHistory;
  readonly range: DayRange;
  readonly onPrices: () => void;
}

export function SpendPage({ history, range, onPrices }: Props): ReactNode {
  const prices = useWorkspace((view) => view.prices);
  const totals = totalsOf(history.rows, prices);
  const [by, setBy] = useState<Grouping>('day');
  const [measure, setMeasure] = useState<Measure>(totals.cost === null ? 'tokens' : 'cost');
  const groups = groupsOf(history, by, prices);
  const stackedBy = by === 'day' ? 'model' : by;
  const stacks = stacksOf(history, range, stackedBy, measure, prices);
  return (
    <>
      <dl className="usage-totals">
        <div>
          <dt>Estimated cost</dt>
          <dd>{formatCost(totals)}</dd>
        </div>
        {PARTS.map((part) => (
          <div key={part}>
            <dt>{PART_LABELS[part]}</dt>
            <dd title={`${formatCount(totals[part])} tokens`}>{formatSize(totals[part])}</dd>
          </div>
        ))}
      </dl>
      {totals.unpriced.length > 0 && (
        <div className="row">
          <p className="note">The cost leaves out what has no price: {totals.unpriced.join(', ')}.</p>
          <Button onClick={onPrices}>Set prices</Button>
        </div>
      )}
      <div className="row">
        <Choice label="Chart" options={{ cost: 'Cost', tokens: 'Tokens' }} value={measure} onChange={setMeasure} />
        <p className="note">
          {measure === 'tokens' ? 'Input, cache writes and output' : 'Dollars'} per {stacks.period}, by {stackedBy}
        </p>
      </div>
      <DayChart stacks={stacks} measure={measure} />
      <div className="row">
        <Choice label="Group by" options={GROUPING_LABELS} value={by} onChange={setBy} />
        <span className="grow" />
        <Button onClick={() => download(`usage-by-${by}.csv`, usageCsv(by, groups))}>Export CSV</Button>
      </div>
      <BreakdownTable by={by} groups={by === 'day' ? [...groups].reverse() : groups} totals={totals} />
      <p className="note">
        Costs are estimates, at list prices of {PRICES_DATE} and any of your own. A subscription is not billed by the
        token.
      </p>
    </>
  );
}

function download(name: string, csv: string): void {
  const link = document.createElement('a');
  // Without the byte order mark, Excel garbles names that are not ASCII.
  link.href = URL.createObjectURL(new Blob(['\ufeff', csv], { type: 'text/csv' }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}
