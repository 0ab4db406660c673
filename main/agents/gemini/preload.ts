import type { LaunchPlan, LaunchRequest } from '../adapter';
import { mcpEntries } from '../shared/launch/mcp-servers';
import { preloading } from '../shared/launch/preload';
import { hooksFor } from './hooks';
import { notesPath, readyPath } from './notes';
import { readSettings } from './settings';
import { WINDOW } from './transcript';

/** The share of the window at which Gemini compacts, left to itself. */
const DEFAULT_SHARE = 0.5;

/** Has resources/hooks/gemini-preload.mjs give this launch its hooks, MCP servers and limit, and note its requests. */
export async function preload(request: LaunchRequest): Promise<Omit<LaunchPlan, 'args'>> {
  const { machine, mcp } = request;
  const settings = await readSettings(request);
  const hooks = settings.findLast((file) => file.hooksConfig?.enabled !== undefined)?.hooksConfig?.enabled ?? true;
  const ownLimit = settings.some((file) => file.model?.compressionThreshold !== undefined);
  const threshold = !ownLimit && (request.threshold ?? WINDOW) < WINDOW * DEFAULT_SHARE ? request.threshold : null;
  const taken = mcp.filter(({ name }) => settings.some((file) => Object.hasOwn(file.mcpServers ?? {}, name)));

  const launch = {
    notes: notesPath(request),
    ready: readyPath(request),
    hooks: hooksFor(machine.platform),
    servers: mcpEntries(mcp),
    threshold,
  };
  return {
    env: preloading(request, 'node-module', 'gemini-preload.mjs', launch),
    midTurnAt: threshold,
    hooks,
    // In a sandbox it runs without the script.
    capInterrupts: true,
    limitations: [
      ...(hooks ? [] : ['Hooks are off (hooksConfig.enabled), so a cap needs Bellows running.']),
      ...taken.map(
        ({ name }) => `Gemini's own settings have an MCP server named ${name}, so it is not given the one in Bellows.`,
      ),
    ],
  };
}
