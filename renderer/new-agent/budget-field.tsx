import type { ReactNode } from 'react';
import { capKinds, formatAmount } from '../../app/budget/caps';
import { resolveSetting, type Scope } from '../../app/settings/resolve';
import { TextField } from '../controls/field';
import { useWorkspace } from '../engine/workspace';

interface Props {
  /** The new agent's CLI, and its project if that is known. */
  readonly subject: Scope;
  readonly budget: string;
  readonly change: (budget: string) => void;
}

export function BudgetField({ subject, budget, change }: Props): ReactNode {
  const settings = useWorkspace((view) => view.settings);
  const inherited = capKinds.flatMap(({ key, scope, unit }) => {
    const limit = resolveSetting(key, settings, subject).value;
    return scope === 'agent' && limit !== null ? [formatAmount(unit, limit)] : [];
  });
  return (
    <TextField
      label="Budget"
      value={budget}
      placeholder={inherited.length > 0 ? `${inherited.join(' and ')}, from Settings` : 'None. Try 2m or $5'}
      change={change}
    />
  );
}
