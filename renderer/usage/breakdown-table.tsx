import type { ReactNode } from 'react';
import {
  formatCost,
  formatCount,
  type Group,
  type Grouping,
  PART_LABELS,
  PARTS,
  type Totals,
} from '../../app/usage/summary';
import { TableHead } from '../controls/table-head';

export const GROUPING_LABELS: Readonly<Record<Grouping, string>> = {
  day: 'Day',
  project: 'Project',
  agent: 'Agent',
  account: 'Account',
  model: 'Model',
};

interface Props {
  readonly by: Grouping;
  readonly groups: readonly Group[];
  readonly totals: Totals;
}

export function BreakdownTable({ by, groups, totals }: Props): ReactNode {
  return (
    <table className="table" aria-label={`Usage by ${by}`}>
      <TableHead columns={[GROUPING_LABELS[by], 'Requests', ...Object.values(PART_LABELS), 'Cost']} />
      <tbody>
        {groups.map((group) => (
          <Row key={group.key} name={group.name} sums={group} />
        ))}
      </tbody>
      <tfoot>
        <Row name="Total" sums={totals} />
      </tfoot>
    </table>
  );
}

function Row({ name, sums }: { name: string; sums: Totals }): ReactNode {
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>{formatCount(sums.requests)}</td>
      {PARTS.map((part) => (
        <td key={part}>{formatCount(sums[part])}</td>
      ))}
      <td
        data-tone={sums.cost === null ? 'muted' : undefined}
        title={sums.unpriced.length > 0 ? `No price for ${sums.unpriced.join(', ')}` : undefined}
      >
        {formatCost(sums)}
      </td>
    </tr>
  );
}
