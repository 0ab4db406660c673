import type { Facts, LaunchLimits } from '../agent/facts';
import { type CliChoices, type Resolved, resolveSetting, type Scope, type ScopedValues } from '../settings/resolve';

/** The compaction settings in force for one agent. */
export interface CompactionPolicy {
  /** Whether its CLI can be compacted at all. */
  readonly possible: boolean;
  readonly auto: Resolved<boolean>;
  readonly threshold: Resolved<number | null>;
  readonly idle: Resolved<number | null>;
  readonly idleMinTokens: number;
  readonly notice: number;
}

export function compactionPolicy(
  possible: boolean,
  scopes: readonly ScopedValues[],
  subject: Scope,
  cli: CliChoices,
): CompactionPolicy {
  return {
    possible,
    auto: resolveSetting('compaction.auto', scopes, subject, cli),
    threshold: resolveSetting('compaction.threshold', scopes, subject, cli),
    idle: resolveSetting('compaction.idle', scopes, subject, cli),
    idleMinTokens: resolveSetting('compaction.idleMinTokens', scopes, subject, cli).value,
    notice: resolveSetting('compaction.notice', scopes, subject, cli).value,
  };
}

export function launchLimits({ possible, auto, threshold, idle }: CompactionPolicy): LaunchLimits {
  const on = possible && auto.value;
  return {
    // The CLI already obeys a limit that came from its own config.
    threshold: on && threshold.source !== 'cli' ? threshold.value : null,
    ownsIdle: on && idle.value !== null,
  };
}

/** The size at which compaction really fires: the setting, unless the model or the running CLI gets there first. */
export function thresholdInForce(facts: Facts, policy: CompactionPolicy): Resolved<number> | null {
  const { value } = policy.threshold;
  if (!policy.possible || !policy.auto.value || value === null) return null;
  return {
    ...policy.threshold,
    value: Math.min(value, facts.model?.ceiling ?? value, facts.launch?.midTurnAt ?? value),
  };
}
