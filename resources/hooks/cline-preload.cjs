// Loaded into Cline's process for one launch, since Cline takes neither hooks nor plugins for one.
const { randomUUID } = require('node:crypto');
const fs = require('node:fs');
const { dirname } = require('node:path');

/** Cline saves no usage for a compaction, and none of any reply's reasoning. The AI SDK's streams carry it all. */
function noteRequests(path) {
  const { prototype } = TransformStreamDefaultController;
  const { enqueue } = prototype;
  // A part passes through several streams.
  const noted = new WeakSet();
  prototype.enqueue = function (part) {
    try {
      if (part?.type === 'finish-step' && !noted.has(part.usage)) {
        noted.add(part.usage);
        const line = { id: randomUUID(), at: Date.now(), model: part.response?.modelId, usage: part.usage };
        fs.appendFileSync(path, `${JSON.stringify(line)}\n`, { mode: 0o600 });
      }
    } catch {
      // A full disk is no reason to lose the reply, and Bellows reports it.
    }
    return enqueue.call(this, part);
  };
}

/**
 * Points Cline at `standIn`, which reads as the user's file with our servers added. A copy would not do: Cline saves
 * sign-ins and edits there, and those must reach the user's file. Our servers never do.
 */
function addServers({ own, standIn, servers }) {
  const { readFileSync, renameSync } = fs;
  const readOwn = () => (fs.existsSync(own) ? JSON.parse(readFileSync(own, 'utf8')) : { mcpServers: {} });
  let ours = servers;
  fs.writeFileSync(standIn, '{"mcpServers":{}}');
  process.env.CLINE_MCP_SETTINGS_PATH = standIn;

  fs.readFileSync = (path, ...rest) => {
    if (path !== standIn) return readFileSync(path, ...rest);
    const settings = readOwn();
    return JSON.stringify({ ...settings, mcpServers: { ...ours, ...settings.mcpServers } });
  };
  fs.renameSync = (from, to) => {
    if (to !== standIn) return renameSync(from, to);
    const [before, saved] = [readOwn(), JSON.parse(readFileSync(from, 'utf8'))];
    fs.rmSync(from);
    const isOurs = ([name]) => Object.hasOwn(ours, name) && !before.mcpServers?.[name];
    const entries = Object.entries(saved.mcpServers);
    const after = { ...saved, mcpServers: Object.fromEntries(entries.filter((entry) => !isOurs(entry))) };
    ours = Object.fromEntries(entries.filter(isOurs));
    if (JSON.stringify(after) === JSON.stringify(before)) return;
    const temporary = `${own}.${randomUUID()}`;
    fs.mkdirSync(dirname(own), { recursive: true });
    fs.writeFileSync(temporary, `${JSON.stringify(after, null, 2)}\n`, { mode: 0o600 });
    renameSync(temporary, own);
  };
}

// A plugin's worker thread loads this again, and gets nothing.
const settings = require('./preload.cjs').takeSettings();
if (settings) noteRequests(settings.requests);
if (settings?.mcp) addServers(settings.mcp);
