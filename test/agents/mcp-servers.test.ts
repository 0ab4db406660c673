import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeJson } from '../support/claude/session';
import { hex, STDIO_SERVER, startHttpServer, stdioServer } from '../support/mcp';
import { filesHolding } from '../support/search-files';
import { startTestEngine } from '../support/test-engine';
import { clis, requestsOf } from './shared/clis';

/** Gives the user a server of their own, and returns the file that it is in and the arguments that allow its tools. */
const ownServer = {
  claude(home: string) {
    const file = join(home, '.claude.json');
    writeJson(file, { ...JSON.parse(readFileSync(file, 'utf8')), mcpServers: { own: stdioServer('good-own') } });
    const args = ['--allowedTools', 'mcp__own,mcp__one,mcp__two,mcp__web,mcp__keyed,mcp__open'];
    return { args, servers: () => JSON.parse(readFileSync(file, 'utf8')).mcpServers };
  },
  codex(home: string) {
    const file = join(home, '.codex', 'config.toml');
    appendFileSync(file, `[mcp_servers.own]\ncommand="node"\nargs=['${STDIO_SERVER}']\nenv={API_KEY="good-own"}\n`);
    return { args: [], servers: () => readFileSync(file, 'utf8').match(/^\[mcp_servers.*/gm) };
  },
};

test.each(clis)("$kind calls managed servers beside the user's own, and no secret leaks", async ({ kind, start }) => {
  const engine = await startTestEngine();
  const model = await engine.script(start);
  const own = ownServer[kind](engine.home);
  const before = own.servers();
  const url = await startHttpServer();
  const keys = { one: `good-hush-1 '"$(x)\n\\ é`, two: 'good-hush-2', web: 'good-hush-3', keyed: 'good-hush-4' };
  const definitions = {
    one: stdioServer(keys.one, 'a b', '$HOME'),
    two: stdioServer(keys.two),
    web: { type: 'http', url, headers: { Authorization: `Bearer ${keys.web}` } },
    keyed: { type: 'http', url: `${url}?key=${keys.keyed}`, headers: {} },
    open: { ...stdioServer('', 'it is'), env: {} },
    gone: { ...stdioServer(''), command: 'no-such-program' },
    unused: stdioServer('good-unused'),
  };
  for (const [name, definition] of Object.entries(definitions)) await engine.call('mcp.save', { name, definition });
  await engine.call('mcp.switch', { name: 'one', on: true, scope: { project: engine.project } });
  const agent = await model.agent({ args: own.args, mcp: ['two', 'web', 'keyed', 'open', 'gone'] });
  const view = await agent.idle();
  expect(view.mcpServers).toEqual(['gone', 'keyed', 'one', 'open', 'two', 'web']);
  expect(view.limitations).toEqual([expect.stringMatching(/gone was left out.*no-such-program, was not found/)]);

  const calls = ['own', 'open', ...Object.keys(keys)].map((server) => ({ mcp: { server, tool: 'whoami' } }));
  model.script.main.push(...calls, { run: 'env | grep -e ^BELLOWS_ -e hush' });
  await agent.turn('Use them');
  const { body } = requestsOf(model, 'main').at(-1);
  expect(body).toContain(`key ${hex(keys.one)}, arguments a b,$HOME, 0 others`);
  expect(body).toContain('arguments it is, 0 others');
  for (const key of ['good-own', keys.two, keys.web, keys.keyed]) expect(body).toContain(`key ${hex(key)}`);
  expect(body).toContain('BELLOWS_SPOOL=');

  expect(body).not.toContain('good-hush');
  expect(execFileSync('ps', ['-ww', '-eo', 'args'], { encoding: 'utf8' })).not.toContain('good-hush');
  expect(JSON.stringify(await engine.call('workspace.watch', {}))).not.toContain('good-hush');
  expect(filesHolding(engine.home, 'good-[h]ush')).toEqual([join(engine.dataFolder, 'secrets.json')]);
  expect(own.servers()).toEqual(before);
});
