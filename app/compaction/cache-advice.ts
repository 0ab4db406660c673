import type { AgentView, Capabilities } from '../protocol/views';
import { formatDuration, HOUR, MINUTE } from '../quantities';
import type { SettingKey } from '../settings/definitions';
import { resolveSetting, type ScopedValues, subjectOf } from '../settings/resolve';
import { BEFORE_EXPIRY } from './triggers';

export interface CacheAdvice {
  readonly text: string;
  /** The button, and the setting that it gives the agent's kind. */
  readonly offer: string;
  readonly key: SettingKey;
  readonly value: string;
}

/** What to change when an agent's cache does not last until its idle compaction, which then reads it all at full price. */
export function cacheAdvice(agent: AgentView, can: Capabilities, scopes: readonly ScopedValues[]): CacheAdvice | null {
  const { cache, cliChoices } = agent;
  const subject = subjectOf(agent);
  const idle = resolveSetting('compaction.idle', scopes, subject, cliChoices).value;
  if (!cache || cache.lifetime >= HOUR || idle === null || idle < cache.lifetime) return null;
  const text = `Its cache ${cache.estimated ? 'is promised for' : 'lasts only'} ${formatDuration(cache.lifetime)}, so it is cold by the time of an idle compaction.`;

  if (can.hourCache) {
    if (resolveSetting('compaction.hourCache', scopes, subject).value) return null;
    return { text, offer: 'Ask for a one-hour cache', key: 'compaction.hourCache', value: 'on' };
  }
  const minutes = (cache.lifetime - BEFORE_EXPIRY) / MINUTE;
  return minutes > 0
    ? { text, offer: `Compact after ${minutes} min`, key: 'compaction.idle', value: `${minutes}m` }
    : null;
}
