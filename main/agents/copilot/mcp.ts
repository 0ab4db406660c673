import type { LaunchPlan, LaunchRequest, Observation } from '../adapter';
import { type McpServer, mcpEntries, secretVariables } from '../shared/launch/mcp-servers';
import { pathsOf } from '../shared/records/paths';

/** In the launch's folder: what Copilot reads as it starts, and what takes its place then, without the secrets. */
export const GIVEN_FILE = 'mcp.json';
const LASTING_FILE = 'mcp-lasting.json';
/** Copilot fills in variables, once, and has no escape for the sign that begins one. */
const DOLLAR = 'BELLOWS_DOLLAR';

/**
 * Adds servers to the user's own for one launch. Any variable that Copilot can give a server is in its shell too, where
 * an `env` shows it to the model, and `--secret-env-vars` hides it from both. So secrets go in the file, briefly.
 */
export async function injectServers(request: LaunchRequest): Promise<Pick<LaunchPlan, 'args' | 'env'>> {
  const { machine, folder, mcp, env } = request;
  if (mcp.length === 0) return { args: [], env: {} };
  const { join } = pathsOf(request);
  const secretOf = (variable: string): string => (env[variable] ?? '').replaceAll('$', () => `\${${DOLLAR}}`);
  const write = (name: string, servers: readonly McpServer[]): Promise<void> =>
    machine.write(join(folder, name), JSON.stringify({ mcpServers: mcpEntries(servers, secretOf) }));
  const open = mcp.filter((server) => secretVariables([server]).length === 0);
  await write(LASTING_FILE, open);
  await write(GIVEN_FILE, mcp);
  return {
    args: ['--additional-mcp-config', `@${join(folder, GIVEN_FILE)}`],
    env: { ...Object.fromEntries(secretVariables(mcp).map((variable) => [variable, ''])), [DOLLAR]: '$' },
  };
}

/** For when Copilot has started. The file stays, since its /restart would fail without it. */
export async function removeSecrets(observation: Observation): Promise<void> {
  const { machine, folder } = observation;
  const { join } = pathsOf(observation);
  const lasting = await machine.readText(join(folder, LASTING_FILE));
  if (lasting !== null) await machine.write(join(folder, GIVEN_FILE), lasting);
}
