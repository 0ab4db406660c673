// Talks to OpenCode's server, and runs its export and import: see main/agents/opencode/client.ts. It reads one request
// and prints one answer.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';

/** An order that took longer, as while the CLI was suspended, has been given up on and may be given again. */
const ORDER_LASTS = 8000;

async function call(folder, method, path, body) {
  // The CLI wrote this once it was listening, so for as long as it lives the port is no stranger's.
  const { pid, url, headers } = JSON.parse(readFileSync(join(folder, 'server.json'), 'utf8'));
  process.kill(pid, 0);
  const response = await fetch(new URL(path, url), {
    method,
    headers: { ...headers, 'content-type': 'application/json' },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(ORDER_LASTS),
  });
  if (!response.ok) throw new Error(`It answered with status ${response.status}.`);
  return response.json();
}

/** Only the interface knows which model and agent the user has picked, so the server passes these on to it. */
async function toInterface({ type, text, folder }) {
  const command = `bellows ${JSON.stringify({ type, text, folder, until: Date.now() + ORDER_LASTS })}`;
  await call(folder, 'POST', '/tui/publish', { type: 'tui.command.execute', properties: { command } });
}

/** It goes when this process does. */
function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'bellows-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function runCli(args, cwd, stdout = 'ignore') {
  const { BUN_BE_BUN: _runtimeOnly, ...own } = process.env;
  // It would begin to install its plugin library and end with the lock held, which stalls the next launch for a minute.
  const env = { ...own, XDG_STATE_HOME: scratchFolder(), npm_config_offline: 'true' };
  const options = { cwd, env, stdio: ['ignore', stdout, 'pipe'], encoding: 'utf8', windowsHide: true };
  const { status, stderr, error } = spawnSync(process.execPath, [...args, '--pure'], options);
  if (status !== 0) throw error ?? new Error(stripVTControlCharacters(stderr).trim());
}

const handlers = {
  async port() {
    const probe = createServer().listen(0, '127.0.0.1');
    await once(probe, 'listening');
    const { port } = probe.address();
    await once(probe.close(), 'close');
    return String(port);
  },
  message: toInterface,
  compact: toInterface,
  async interrupt({ folder }) {
    const busy = Object.keys(await call(folder, 'GET', '/session/status'));
    await Promise.all(busy.map((session) => call(folder, 'POST', `/session/${session}/abort`)));
  },
  async export({ id, cwd }) {
    // The CLI ends before a pipe has taken all of a long one.
    const file = join(scratchFolder(), 'export.json');
    runCli(['export', id], cwd, openSync(file, 'w'));
    return readFileSync(file, 'utf8');
  },
  async import({ id, text, cwd }) {
    try {
      // Importing one that it still has would bring back messages that the user has since undone.
      runCli(['export', id], cwd);
    } catch {
      const file = join(scratchFolder(), 'import.json');
      writeFileSync(file, text);
      runCli(['import', file], cwd);
    }
  },
};

const [line] = await once(createInterface({ input: process.stdin }), 'line');
const request = JSON.parse(line);
const answer = await handlers[request.type](request).then(
  (value = '') => ({ value }),
  ({ message }) => ({ error: message }),
);
process.stdout.write(`${JSON.stringify(answer)}\n`, () => process.exit());
