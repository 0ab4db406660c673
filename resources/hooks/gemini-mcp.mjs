// Gives Gemini CLI the MCP servers of its launch: see gemini-preload.mjs.

/** Gemini fills in `$NAME`, and on Windows `%NAME%`, which has no escape and is broken up by an empty variable. */
const literal = (text) => text.replaceAll('$', '\\$').replaceAll('%', () => `%\${BELLOWS_NOTHING}`);

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** In the form of Gemini's settings. */
function entryOf(server) {
  if (server.type === 'http') return { httpUrl: server.url, headers: mapValues(server.headers, literal) };
  const { ELECTRON_RUN_AS_NODE: onElectron, ...env } = server.env;
  const [command, ...args] = onElectron ? asNode(server) : [server.command, ...server.args];
  return { command, args, env: mapValues(env, literal), timeout: server.timeout };
}

/** One of Bellows' own scripts. Gemini does not pass on the variable without which the app would open instead. */
function asNode({ command, args }) {
  if (process.platform === 'win32') return [process.execPath, ...args];
  return ['/usr/bin/env', 'ELECTRON_RUN_AS_NODE=1', command, ...args];
}

/** An administrator's rules hold for these as for the user's own, and one of the user's keeps its name. */
export function addServers({ Config, applyAdminAllowlist }, entries) {
  const servers = mapValues(entries, entryOf);
  const { getMcpServers } = Config.prototype;
  Config.prototype.getMcpServers = function () {
    const allowed = this.getRemoteAdminSettings()?.mcpSetting?.mcpConfig?.mcpServers;
    const ours = this.getMcpEnabled() ? applyAdminAllowlist(servers, allowed).mcpServers : {};
    return { ...ours, ...getMcpServers.call(this) };
  };
}
