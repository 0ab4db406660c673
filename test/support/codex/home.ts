import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'smol-toml';

export const NO_OTHER_TRAFFIC = {
  check_for_update_on_startup: false,
  analytics: { enabled: false },
  feedback: { enabled: false },
  features: {
    apps: false,
    plugins: false,
    remote_plugin: false,
    daemon_auto_start: false,
    daemon_updates: false,
    enable_request_compression: false,
    shell_snapshot: false,
  },
};

/** Signs Codex in to its built-in provider at `url` with a made-up key, and turns off all its other traffic. */
export async function writeCodexHome(home: string, url: string, trusted: string[]): Promise<string> {
  const folder = join(home, '.codex');
  const config = {
    openai_base_url: url,
    // A turn then waits for every MCP server, since a script cannot look to see which tools it has.
    mcp_optional_startup_grace_ms: 0,
    ...NO_OTHER_TRAFFIC,
    projects: Object.fromEntries(trusted.map((path) => [path, { trust_level: 'trusted' }])),
  };
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'config.toml'), `${stringify(config)}\n`);
  await writeFile(join(folder, 'auth.json'), JSON.stringify({ auth_mode: 'apikey', OPENAI_API_KEY: 'sk-made-up' }));
  return folder;
}
