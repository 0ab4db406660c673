import { pathToFileURL } from 'node:url';
import type { LaunchPlan, LaunchRequest } from '../adapter';
import { pluginPath } from '../shared/launch/plugin-bridge';
import { pathsOf } from '../shared/records/paths';
import { hooksFor } from './hooks';
import { notesPath, readyPath } from './notes';
import { readSettings } from './settings';
import { WINDOW } from './transcript';

/** The share of the window at which Gemini compacts, left to itself. */
const DEFAULT_SHARE = 0.5;

/** Has resources/hooks/gemini-preload.mjs give this launch its hooks, MCP servers and limit, and note its requests. */
export async function preload(request: LaunchRequest): Promise<Omit<LaunchPlan, 'args'>> {
  const { machine, env, mcp } = request;
  const settings = await readSettings(request);
  const hooks = settings.findLast((file) => file.hooksConfig?.enabled !== undefined)?.hooksConfig?.enabled ?? true;
  const ownLimit = settings.some((file) => file.model?.compressionThreshold !== undefined);
  const threshold = !ownLimit && (request.threshold ?? WINDOW) < WINDOW * DEFAULT_SHARE ? request.threshold : null;
  const taken = mcp.filter(({ name }) => settings.some((file) => Object.hasOwn(file.mcpServers ?? {}, name)));

  const path = pathsOf(request).join(request.folder, 'preload.json');
  const launch = {
    notes: notesPath(request),
    ready: readyPath(request),
    hooks: hooksFor(machine.platform),
    servers: mcp,
    threshold,
    nodeOptions: env.NODE_OPTIONS,
  };
  await machine.write(path, JSON.stringify(launch));
  return {
    env: { NODE_OPTIONS: `${env.NODE_OPTIONS ?? ''} --import ${scriptAddress(request)}`.trim(), BELLOWS_GEMINI: path },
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

/** `pathToFileURL` knows only this computer's paths, and no other machine runs Windows. */
function scriptAddress(request: LaunchRequest): string {
  const path = pluginPath(request, 'gemini-preload.mjs');
  if (request.machine.platform === 'win32') return pathToFileURL(path).href;
  return `file://${path.split('/').map(encodeURIComponent).join('/')}`;
}
