import type { Facts, LaunchLimits } from '../agent/facts';
import type { Capabilities } from '../protocol/views';
import { formatSize } from '../quantities';
import { type CliChoices, type Resolved, resolveSetting, type Scope, type ScopedValues } from '../settings/resolve';

/** The compaction settings in force for one agent. */
export interface CompactionPolicy {
  /** Whether its CLI can be compacted at all. */
  readonly possible: boolean;
  /** Whether it takes a limit at launch. */
  readonly midTurn: boolean;
  readonly offers?: Capabilities['offers'];
  readonly auto: Resolved<boolean>;
  readonly threshold: Resolved<number | null>;
  readonly idle: Resolved<number | null>;
  readonly idleMinTokens: number;
  readonly notice: number;
  readonly instructions: string;
  readonly hourCache: boolean;
}

export function compactionPolicy(
  can: Pick<Capabilities, 'compaction' | 'instructions' | 'hourCache' | 'midTurn' | 'offers'>,
  scopes: readonly ScopedValues[],
  subject: Scope,
  cli: CliChoices,
): CompactionPolicy {
  return {
    possible: can.compaction,
    midTurn: can.midTurn === true,
    offers: can.offers,
    auto: resolveSetting('compaction.auto', scopes, subject, cli),
    threshold: resolveSetting('compaction.threshold', scopes, subject, cli),
    idle: resolveSetting('compaction.idle', scopes, subject, cli),
    idleMinTokens: resolveSetting('compaction.idleMinTokens', scopes, subject, cli).value,
    notice: resolveSetting('compaction.notice', scopes, subject, cli).value,
    instructions: can.instructions ? resolveSetting('compaction.instructions', scopes, subject).value : '',
    hourCache: can.hourCache === true && resolveSetting('compaction.hourCache', scopes, subject).value,
  };
}

export function launchLimits({ possible, midTurn, auto, threshold, idle, hourCache }: CompactionPolicy): LaunchLimits {
  const on = possible && auto.value;
  return {
    // The CLI already obeys a limit that came from its own config.
    threshold: on && midTurn && threshold.source !== 'cli' ? threshold.value : null,
    ownsIdle: on && idle.value !== null,
    hourCache,
  };
}

/** How the running CLI's limits differ from those in force, as the note that a restart leaves. Null if they do not. */
export function limitChange({ launch }: Facts, policy: CompactionPolicy): string | null {
  const { threshold, hourCache } = launchLimits(policy);
  const shown = (size: number | null): string => (size === null ? "the CLI's own" : formatSize(size).replace('K', 'k'));
  if (launch && launch.limits.threshold !== threshold) {
    return `Restarted to apply the compaction window (${shown(launch.limits.threshold)} → ${shown(threshold)})`;
  }
  return launch && launch.limits.hourCache !== hourCache
    ? `Restarted to turn the one-hour cache ${hourCache ? 'on' : 'off'}`
    : null;
}

/** The size at which compaction really fires: the setting, unless the model or the running CLI gets there first. */
export function thresholdInForce(facts: Facts, policy: CompactionPolicy): Resolved<number> | null {
  const { value } = policy.threshold;
  const watched = policy.possible || (policy.offers !== undefined && facts.context !== null);
  if (!watched || !policy.auto.value || value === null) return null;
  return {
    ...policy.threshold,
    value: Math.min(value, facts.model?.ceiling ?? value, facts.launch?.midTurnAt ?? value),
  };
}
