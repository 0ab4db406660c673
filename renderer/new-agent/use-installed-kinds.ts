import type { InstalledKind } from '../../app/protocol/views';
import { type Answer, useAnswer } from '../engine/use-answer';

/** The list comes at once. Versions follow, since a CLI may have to be started to give its own. */
export function useInstalledKinds(revision?: unknown, machine?: string | null): Answer<readonly InstalledKind[]> {
  const quick = useAnswer('kinds.detect', { versions: false, machine }, revision);
  const whole = useAnswer('kinds.detect', { machine }, revision);
  return whole.value ? whole : quick;
}
