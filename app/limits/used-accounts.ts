import type { AccountView } from '../protocol/accounts';
import type { AgentView } from '../protocol/views';

/** Leaves out the default account of each CLI that has never been used. */
export function usedAccounts(accounts: readonly AccountView[], agents: readonly AgentView[]): AccountView[] {
  const known = accounts.filter(({ folder, windows }) => folder !== null || windows.length > 0);
  const kinds = new Set([...known, ...agents].map(({ kind }) => kind));
  return accounts.filter(({ kind }) => kinds.has(kind));
}
