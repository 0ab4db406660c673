import type { KindView } from '../../app/protocol/views';
import { useAnswer } from '../engine/use-answer';
import { useWorkspace } from '../engine/workspace';

/** Those that are installed, or that an agent or a setting names. */
export function useKindsAtHand(): KindView[] {
  const { kinds, agents, settings } = useWorkspace();
  const { value: detected = [] } = useAnswer('kinds.detect', { versions: false }, kinds);
  const installed = detected.filter(({ path }) => path !== null);
  const named = new Set([...installed, ...Object.values(agents), ...settings].map(({ kind }) => kind));
  return kinds.filter(({ kind }) => named.has(kind));
}
