import { quote } from '../../machines/remote/shell-text';
import type { LaunchPlan, LaunchRequest } from '../adapter';
import { type McpServer, mcpEntries, secretVariables } from '../shared/launch/mcp-servers';
import { pathsOf } from '../shared/records/paths';

/** To Qwen, a `url` is a server of the older kind that sends events. */
export function serversOf(servers: readonly McpServer[]): Record<string, object> {
  const entries = Object.entries(mcpEntries(servers));
  return Object.fromEntries(
    entries.map(([name, entry]) => [
      name,
      entry.type === 'http' ? { httpUrl: entry.url, headers: entry.headers } : entry,
    ]),
  );
}

/** Bash runs this file ahead of each of the agent's commands, so that an `env` there shows the model no secret. */
export async function hideSecrets(request: LaunchRequest): Promise<LaunchPlan['env']> {
  const secrets = secretVariables(request.mcp);
  if (secrets.length === 0) return {};
  const path = pathsOf(request).join(request.folder, 'shell-environment.sh');
  const theirs = request.env.BASH_ENV;
  // Qwen sets QWEN_CODE for those commands. A script that starts Qwen, such as a version manager's, keeps the secrets.
  const ours = `[ -z "\${QWEN_CODE-}" ] || unset ${secrets.join(' ')}\n`;
  await request.machine.write(path, theirs ? `${ours}[ ! -e ${quote(theirs)} ] || . ${quote(theirs)}\n` : ours);
  return { BASH_ENV: path };
}
