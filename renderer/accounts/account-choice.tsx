import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { sameName } from '../../app/agent/names';
import { accountsFor } from '../../app/machines';
import { DEFAULT_ACCOUNT } from '../../app/protocol/views';
import { useWorkspace } from '../engine/workspace';

interface Props {
  readonly id?: string;
  readonly kind: string;
  /** Offers only the accounts that an agent there can use. */
  readonly machine?: string | null;
  /** An account's name or id. Empty is the default account. */
  readonly value: string;
  readonly onChange: (name: string) => void;
}

export function AccountChoice({ id, kind, machine, value, onChange }: Props): ReactNode {
  const accounts = useWorkspace(useShallow((view) => accountsFor(view, kind, machine)));
  if (accounts.length === 0) return null;
  const chosen = accounts.find((account) => account.id === value || sameName(account.name, value || DEFAULT_ACCOUNT));
  return (
    <select
      id={id}
      aria-label="Account"
      value={chosen?.name ?? value}
      onChange={(event) => onChange(event.target.value)}
    >
      {!chosen && <option value={value}>{value} (no such account)</option>}
      {accounts.map((account) => (
        <option key={account.id}>{account.name}</option>
      ))}
    </select>
  );
}
