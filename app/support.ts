import type { Capabilities } from './protocol/views';

export const NOT_AVAILABLE = 'not available';

export const features = [
  'state',
  'context',
  'spend',
  'compaction',
  'mid-turn compaction',
  'budget',
  'resume',
  'accounts',
  'conversation view',
  'usage history',
  'MCP servers',
] as const;
export type Feature = (typeof features)[number];

/** What works with one CLI, and how that is known. */
export interface Support {
  /** False where it is not available. Text where it works in a lesser way. */
  readonly features: Readonly<Record<Feature, boolean | string>>;
  readonly evidence: string;
  readonly caveats: readonly string[];
}

/** The features as two lists, either of which may be empty. */
export function listFeatures(support: Support): { works: string; lacks: string } {
  const works = features.flatMap((feature) => {
    const how = support.features[feature];
    return typeof how === 'string' ? `${feature} (${how})` : how ? feature : [];
  });
  return { works: works.join(', '), lacks: features.filter((feature) => !support.features[feature]).join(', ') };
}

/** Whether a conversation can be carried over to or from this kind. */
export function carriesOver({ state, offers }: Capabilities): boolean {
  return state || offers !== undefined;
}
