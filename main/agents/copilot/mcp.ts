import type { LaunchPlan, LaunchRequest } from '../adapter';
import { mcpEntries, secretVariables } from '../shared/launch/mcp-servers';
import { pathsOf } from '../shared/records/paths';

/** Blanking a shorter line, such as the brace that ends a key in JSON, would garble what commands print. */
const SHORTEST_LINE = 8;

/**
 * Adds servers to the user's own for one launch. A variable named in `--secret-env-vars` reaches no server, so a copy of
 * each secret is named there instead: Copilot then blanks that value in whatever a command prints.
 */
export async function injectServers(request: LaunchRequest): Promise<Pick<LaunchPlan, 'args' | 'env'>> {
  const { machine, folder, mcp } = request;
  if (mcp.length === 0) return { args: [], env: {} };
  const path = pathsOf(request).join(folder, 'mcp.json');
  await machine.write(path, JSON.stringify({ mcpServers: mcpEntries(mcp) }));
  const lines = secretVariables(mcp).flatMap((name) => linesToBlank(request.env[name] ?? ''));
  const env = Object.fromEntries(lines.map((line, index) => [`BELLOWS_BLANKED_${index + 1}`, line]));
  const copies = Object.keys(env).join();
  return { args: ['--additional-mcp-config', `@${path}`, ...(copies ? [`--secret-env-vars=${copies}`] : [])], env };
}

/** Copilot misses a value that has several lines. */
function linesToBlank(secret: string): string[] {
  const lines = secret.split(/\r?\n/);
  return lines.length === 1 ? lines : lines.filter((line) => line.length >= SHORTEST_LINE);
}
