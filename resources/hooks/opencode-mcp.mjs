// Gives a running OpenCode the MCP servers of its launch: see main/agents/opencode/mcp.ts.
import { launchFile } from './bridge.mjs';

const SERVERS_WITHIN = 30_000;

/** Gives the function that says whether they have all connected or failed, or been waited for long enough. */
export function addServers(api) {
  const { servers } = launchFile('plugin.json');
  const add = ({ name, config, secrets }) => {
    const field = config.type === 'local' ? 'environment' : 'headers';
    const values = Object.entries(secrets).map(([key, variable]) => [key, process.env[variable] ?? '']);
    return api.client.mcp.add({
      name,
      config: { ...config, [field]: { ...config[field], ...Object.fromEntries(values) } },
    });
  };
  const addAll = () => Promise.allSettled(servers.map(add));
  let deadline = Date.now() + SERVERS_WITHIN;
  addAll().then(() => {
    deadline = 0;
  });
  // They are held in memory, which a new login or a change of config empties.
  api.event.on('server.instance.disposed', addAll);
  return () => Date.now() > deadline;
}
