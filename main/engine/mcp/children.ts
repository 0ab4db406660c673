import { familyOf } from '../../../app/mcp/family';
import { Refusal } from '../../../app/refusal';
import { resolveSetting, subjectOf } from '../../../app/settings/resolve';
import type { Agent } from '../agent/agent';
import type { Parts } from '../handlers/handler';

/** Refuses unless `parent` may start one more agent. The limits of every agent above it hold too. */
export function checkRoomForChild({ context: { settings }, roster }: Parts, parent: Agent): void {
  const { line, descendants } = familyOf(roster.all, ({ record }) => record);
  for (const [levelsUp, elder] of line(parent).entries()) {
    const { name } = elder.record;
    const limit = (key: 'mcp.maxDepth' | 'mcp.maxChildren'): number =>
      resolveSetting(key, settings.scopes, subjectOf(elder.record)).value;
    if (levelsUp >= limit('mcp.maxDepth')) {
      throw new Refusal(
        `Agents may go only ${limit('mcp.maxDepth')} deep under ${name} (mcp.maxDepth). Do this task yourself.`,
      );
    }
    const running = descendants(elder).filter(({ facts }) => facts.process.phase !== 'exited');
    if (running.length >= limit('mcp.maxChildren')) {
      throw new Refusal(
        `No more than ${limit('mcp.maxChildren')} may run under ${name} (mcp.maxChildren). Message one that is idle, or ask the user to stop one.`,
      );
    }
  }
}
