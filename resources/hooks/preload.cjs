// For a script that is loaded ahead of a CLI: see main/agents/shared/launch/preload.ts.

const SECRET = /^\$\{(BELLOWS_MCP_\d+)}$/;

/** What Bellows left for the script, with the MCP servers' secrets filled in. Only the first call gets it. */
exports.takeSettings = () => {
  const { env } = process;
  if (!env.BELLOWS_PRELOAD) return null;
  const secrets = [];
  const { variable, before, settings } = JSON.parse(env.BELLOWS_PRELOAD, (_key, value) => {
    const name = typeof value === 'string' && SECRET.exec(value)?.[1];
    if (name) secrets.push(name);
    return name ? env[name] : value;
  });
  // The agent's own commands must neither load the script nor see the secrets.
  for (const name of ['BELLOWS_PRELOAD', ...secrets]) delete env[name];
  if (before === undefined) delete env[variable];
  else env[variable] = before;
  return settings;
};
