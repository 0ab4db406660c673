import type { Overlap } from '../protocol/git';

/** Every view of the agent carries these. */
const PATHS_SHOWN = 10;

/** The files that one agent has changed, in its checkout. */
export interface Footprint {
  readonly agent: string;
  readonly project: string;
  readonly paths: ReadonlySet<string>;
}

export function overlapsOf(own: Footprint, all: readonly Footprint[]): Overlap[] {
  return all.flatMap(({ agent, project, paths }) => {
    if (agent === own.agent || project !== own.project) return [];
    const shared = [...own.paths].filter((path) => paths.has(path));
    return shared.length === 0 ? [] : { agent, files: shared.length, paths: shared.slice(0, PATHS_SHOWN) };
  });
}
