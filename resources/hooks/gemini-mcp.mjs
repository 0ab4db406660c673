// Gives Gemini CLI the MCP servers of its launch: see gemini-preload.mjs.

/** Gemini fills in `$NAME`, and on Windows `%NAME%`, which has no escape and is broken up by an empty variable. */
const literal = (text) => text.replaceAll('$', '\\$').replaceAll('%', () => `%\${BELLOWS_NOTHING}`);

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

function take(variable) {
  const value = process.env[variable] ?? '';
  delete process.env[variable];
  return value;
}

/** By name, in the form of Gemini's settings. Their secrets move there from the environment. */
export function takeSecrets(servers) {
  return Object.fromEntries(servers.map((server) => [server.name, entryOf(server)]));
}

function entryOf(server) {
  if (server.type === 'http')
    return { httpUrl: server.url, headers: mapValues(server.headers, (variable) => literal(take(variable))) };
  const { ELECTRON_RUN_AS_NODE: onElectron, ...open } = server.env;
  const secrets = Object.fromEntries(server.variables.map((variable) => [variable, take(variable)]));
  const [command, ...args] = onElectron ? asNode(server) : [server.command, ...server.args];
  return { command, args, env: mapValues({ ...open, ...secrets }, literal), timeout: server.timeout };
}

/** One of Bellows' own scripts. Gemini does not pass on the variable without which the app would open instead. */
function asNode({ command, args }) {
  if (process.platform === 'win32') return [process.execPath, ...args];
  return ['/usr/bin/env', 'ELECTRON_RUN_AS_NODE=1', command, ...args];
}

/** An administrator's rules hold for these as for the user's own, and one of the user's keeps its name. */
export function addServers({ Config, applyAdminAllowlist }, servers) {
  const { getMcpServers } = Config.prototype;
  Config.prototype.getMcpServers = function () {
    const allowed = this.getRemoteAdminSettings()?.mcpSetting?.mcpConfig?.mcpServers;
    const ours = this.getMcpEnabled() ? applyAdminAllowlist(servers, allowed).mcpServers : {};
    return { ...ours, ...getMcpServers.call(this) };
  };
}
