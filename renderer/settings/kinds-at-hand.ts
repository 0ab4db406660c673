import { usedAccounts } from '../../app/limits/used-accounts';
import type { KindView } from '../../app/protocol/views';
import { useAnswer } from '../engine/use-answer';
import { useWorkspace } from '../engine/workspace';

/** `used` are those that an agent, a setting or an added account names; `unused` the others that are installed. */
export function useKindsAtHand(): Record<'used' | 'unused', KindView[]> {
  const { kinds, agents, settings, accounts } = useWorkspace();
  const { value: detected = [] } = useAnswer('kinds.detect', { versions: false }, kinds);
  const installed = new Set(detected.filter(({ path }) => path !== null).map(({ kind }) => kind));
  const all = Object.values(agents);
  const named = new Set([...all, ...settings, ...usedAccounts(accounts, all)].map(({ kind }) => kind));
  return {
    used: kinds.filter(({ kind }) => named.has(kind)),
    unused: kinds.filter(({ kind }) => installed.has(kind) && !named.has(kind)),
  };
}
