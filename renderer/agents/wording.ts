import { hasCrashed, isFinished } from '../../app/needs-you';
import type { AgentState, AgentView, Compaction, Outlook, Trigger } from '../../app/protocol/views';
import { formatDuration, formatSize, formatSizeIfKnown, MINUTE, SECOND } from '../../app/quantities';
import type { Resolved } from '../../app/settings/resolve';

export type Tone = 'muted' | 'accent' | 'busy' | 'good' | 'warning' | 'danger';

const STATES: Readonly<Record<AgentState, readonly [string, Tone]>> = {
  starting: ['Starting', 'muted'],
  idle: ['Idle', 'muted'],
  working: ['Working', 'busy'],
  'needs-input': ['Needs input', 'warning'],
  compacting: ['Compacting', 'accent'],
  limited: ['At its limit', 'danger'],
  'over-budget': ['Over budget', 'danger'],
  failed: ['Failed', 'danger'],
  exited: ['Exited', 'muted'],
  unknown: ['State unknown', 'muted'],
};

export const TRIGGERS: Readonly<Record<Trigger, string>> = {
  threshold: 'at the threshold',
  idle: 'while idle',
  return: 'on your return',
  limit: 'near the plan limit',
  manual: 'on request',
  native: 'by the CLI',
};

/** Where a notice needs other words than the record of it. */
const NOTICES: Readonly<Partial<Record<Trigger, string>>> = {
  idle: 'after idling',
  return: 'before your message',
  limit: 'as the plan is nearly used up',
};

const SOURCES: Readonly<Record<Resolved<unknown>['source'], string>> = {
  agent: 'set for this agent',
  cli: "from the CLI's own config",
  project: 'set for the project',
  kind: 'set for the CLI',
  global: 'set for all agents',
  default: 'the default',
};

export function describeState(agent: AgentView): { label: string; tone: Tone } {
  if (agent.disconnected) return { label: 'Disconnected', tone: 'warning' };
  const [label, tone] = isFinished(agent) ? (['Finished', 'good'] as const) : STATES[agent.state];
  return { label, tone: hasCrashed(agent) ? 'danger' : tone };
}

export function describeSource({ source, origin }: Resolved<unknown>): string {
  return origin ? `${SOURCES[source]} (${origin})` : SOURCES[source];
}

/** `1:12`, or `1:02:03`. */
export function stopwatch(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / SECOND));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (part: number): string => String(part).padStart(2, '0');
  return `${hours > 0 ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

export function ago(at: number, now: number): string {
  return now - at < MINUTE ? 'just now' : `${formatDuration(now - at)} ago`;
}

/** `Finished 5 min ago`, or `Needs input for 2 min`. */
export function describeWait(agent: AgentView, now: number): string {
  const { label } = describeState(agent);
  if (isFinished(agent)) return `${label} ${ago(agent.finishedAt ?? agent.stateSince, now)}`;
  if (agent.state === 'failed' || agent.state === 'exited') return `${label} ${ago(agent.stateSince, now)}`;
  return now - agent.stateSince < MINUTE ? label : `${label} for ${formatDuration(now - agent.stateSince)}`;
}

export function contextSize({ context }: AgentView): string {
  return context ? `${context.estimated ? '~' : ''}${formatSize(context.tokens)}` : '–';
}

export function describeCache({ cache }: AgentView, now: number): string | null {
  if (!cache) return null;
  if (cache.expiresAt <= now) return cache.estimated ? 'Cache likely cold' : 'Cache cold';
  return `Cache warm ${cache.estimated ? '~' : ''}${formatDuration(cache.expiresAt - now)}`;
}

/** Close enough to expiry that it is worth answering this agent first. */
export function cacheIsCooling({ cache }: AgentView, now: number): boolean {
  return cache !== null && cache.expiresAt > now && cache.expiresAt - now <= cache.lifetime / 6;
}

export function describeCompaction({ trigger, before, after }: Compaction): string {
  if (after === null)
    return `Compacted ${TRIGGERS[trigger]}${before === null ? '' : `, from ${formatSizeIfKnown(before)}`}`;
  return `Compacted ${TRIGGERS[trigger]} · ${formatSizeIfKnown(before)} → ${formatSizeIfKnown(after)}`;
}

export function describeOutlook(outlook: Outlook, now: number): string {
  switch (outlook.kind) {
    case 'none':
    case 'stopped':
    case 'offered':
      return outlook.reason;
    case 'scheduled':
      return `Compacts in ${formatDuration(outlook.at - now)}${outlook.trigger === 'threshold' ? '' : ' if left idle'}`;
    case 'announced':
      return `Compacting in ${formatDuration(outlook.at - now)}, ${NOTICES[outlook.trigger] ?? TRIGGERS[outlook.trigger]}`;
    case 'waiting':
      return `Compaction waits. ${outlook.reason}`;
    case 'running':
      return 'Compacting context…';
  }
}

/** A folder as the user would type it. */
export function shortFolder(folder: string, home: string): string {
  const rest = folder.slice(home.length);
  return home !== '' && folder.startsWith(home) && /^($|[/\\])/.test(rest) ? `~${rest}` : folder;
}
