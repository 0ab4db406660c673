// Loaded into Continue's process for one launch. Continue runs no hooks, names its conversation nowhere, and rewrites
// the conversation's file whole, so this notes in the launch's folder what each write adds.
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const { basename, dirname, resolve } = require('node:path');

// A worker thread loads this again, and gets nothing.
const { folder, saves, resume, block } = require('./preload.cjs').takeSettings() ?? {};
const { readdirSync, readFileSync, writeFileSync } = fs;
const ENDED = ['done', 'errored', 'canceled'];
let last = null;
let count = 0;

const endedCalls = ({ history }) =>
  history.flatMap((item) => item.toolCallStates ?? []).filter(({ status }) => ENDED.includes(status));

function note(path, text) {
  const now = JSON.parse(text);
  const first = last?.sessionId !== now.sessionId;
  if (first) last = fs.existsSync(path) ? JSON.parse(fs.readFileSync(path, 'utf8')) : { history: [] };
  const isNew = ({ message }, index) => JSON.stringify(message) !== JSON.stringify(last.history[index]?.message);
  const from = now.history.findIndex(isNew);
  const ended = new Set(endedCalls(last).map(({ toolCallId }) => toolCallId));
  const save = {
    at: Date.now(),
    number: ++count,
    id: now.sessionId,
    earlier: first ? last.history : [],
    added: from === -1 ? [] : now.history.slice(from),
    ended: endedCalls(now).filter(({ toolCallId }) => !ended.has(toolCallId)),
    totalsBefore: last.usage,
    totals: now.usage,
  };
  last = now;
  fs.appendFileSync(saves, `${JSON.stringify(save)}\n`, { mode: 0o600 });
}

fs.writeFileSync = (path, text, ...rest) => {
  try {
    const isConversation = typeof path === 'string' && /^[\da-f-]{36}\.json$/.test(basename(path));
    if (isConversation && resolve(dirname(path)) === folder) note(path, text);
  } catch (error) {
    // Nothing here may keep Continue from saving.
    process.emitWarning(`Bellows could not follow this conversation: ${error.message}`);
  }
  return writeFileSync(path, text, ...rest);
};

// `--resume` takes the newest file in the folder, which may be another agent's.
fs.readdirSync = (path, ...rest) =>
  resume && typeof path === 'string' && resolve(path) === folder ? [`${resume}.json`] : readdirSync(path, ...rest);

// The MCP servers' secrets stay off the disk: the file that `--mcp` names is only in memory.
fs.readFileSync = (path, ...rest) =>
  block && path === block.path ? JSON.stringify(block.content) : readFileSync(path, ...rest);

syncBuiltinESMExports();
