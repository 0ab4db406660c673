import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { adapterFor } from '../../main/agents/registry';
import { starter, startingOrder } from '../../main/engine/mcp/starter';
import { makePlace } from '../support/claude/place';
import { connectTo, hex, STDIO_SERVER, startHttpServer, stdioServer } from '../support/mcp';
import { folderAt } from '../support/repository';
import { startTestEngine } from '../support/test-engine';
import { repository } from '../support/throwaway-home';

test('a test lists the tools or names the cause, and an edit keeps the secrets that it never saw', async () => {
  const engine = await startTestEngine();
  const url = await startHttpServer();
  const tryOut = async (definition) => {
    await engine.call('mcp.save', { name: 'it', definition, replace: true });
    return engine.call('mcp.test', { name: 'IT' });
  };
  const web = (key: string, address = url) => ({
    type: 'http',
    url: address,
    headers: { Authorization: `Bearer ${key}` },
  });
  const whoami = [expect.objectContaining({ name: 'whoami' })];

  await expect(tryOut(stdioServer('bad-hush'))).rejects.toThrow(
    'It ended before it answered. It said: The key ••• is wrong.',
  );
  await expect(tryOut({ ...stdioServer(''), command: 'nothing-here' })).rejects.toThrow('nothing-here, was not found');
  await expect(tryOut(stdioServer(`\${UNSET}`))).rejects.toThrow('needs the variable UNSET');
  await expect(tryOut(web('bad-hush'))).rejects.toThrow('refused with status 403. Check its headers.');
  await expect(tryOut(web('good-hush', url.replace('/mcp', '/sse')))).rejects.toThrow('only the older SSE transport');
  await expect(tryOut(web('good-hush', url.replace('/mcp', '/x')))).rejects.toThrow('(status 404). Check its address.');
  await expect(tryOut(web('x', 'ftp://x'))).rejects.toThrow('starts with https://');
  await expect(tryOut({ ...stdioServer(''), command: 'KEY=hush' })).rejects.toThrow('starts with a variable');
  await expect(tryOut(stdioServer('x'.repeat(200_000)))).rejects.toThrow('16,000 characters');
  expect(await tryOut(web('good-hush'))).toEqual(whoami);
  expect(await tryOut(stdioServer('good-hush'))).toEqual(whoami);

  await engine.restart();
  const [{ definition }] = (await engine.call('workspace.watch', {})).mcpServers;
  expect(definition.env).toEqual({ API_KEY: '•••' });
  expect(await tryOut({ ...definition, args: [STDIO_SERVER, 'more'] })).toEqual(whoami);
  await expect(tryOut({ ...definition, env: { OTHER: '•••' } })).rejects.toThrow('Type that value in full');
  for (const [name, refusal] of [
    ['It', 'already exists'],
    ['Bellows', 'own server'],
    ['a.b', 'cannot name'],
  ]) {
    await expect(engine.call('mcp.save', { name, definition: stdioServer('') })).rejects.toThrow(refusal);
  }

  const { id: agent } = await engine.create({});
  const refusal = (name: string) => new RegExp(`cannot be given MCP servers\\. \\w+ ${name} `);
  for (const params of [{ mcp: ['bellows', 'it'] }, { kind: 'openai', mcp: ['bellows'] }])
    await expect(engine.create(params)).rejects.toThrow(refusal(params.mcp.at(-1)));
  for (const [name, scope] of [
    ['it', { agent }],
    ['bellows', { kind: 'openai' }],
  ]) {
    await expect(engine.call('mcp.switch', { name, on: true, scope })).rejects.toThrow(refusal(name));
    await expect(engine.call('settings.set', { key: 'mcp.servers', value: name, scope })).rejects.toThrow(
      refusal(name),
    );
  }
  await engine.call('mcp.switch', { name: 'it', on: false, scope: { agent } });

  await engine.call('mcp.switch', { name: 'it', on: true, scope: {} });
  await engine.call('mcp.remove', { name: 'it' });
  expect(await engine.call('workspace.watch', {})).toMatchObject({ mcpServers: [], settings: [] });
  expect(readFileSync(join(engine.dataFolder, 'secrets.json'), 'utf8')).not.toContain('hush');
});

test("importing reads the CLIs' configs as users save them, runs nothing, and takes only what was shown", async () => {
  const { home, project, call } = await startTestEngine();
  const url = await startHttpServer();
  const files = {
    [join(home, '.claude.json')]: `\uFEFF${JSON.stringify({
      mcpServers: { 'my db': stdioServer('good-hush', 'postgres://me:hush@db/x'), old: { type: 'sse', url }, odd: 7 },
      projects: { '/elsewhere': { mcpServers: { local: { type: 'http', url, headers: { 'X-Key': 'hush' } } } } },
    })}`,
    [join(home, '.codex', 'config.toml')]: `[mcp_servers.web]\r\nurl = "${url}"\r\nbearer_token_env_var = "SHELL"\r\n`,
    [join(project, '.mcp.json')]:
      `{"mcpServers":{"repo":{"command":"touch","args":["ran"],"env":{"A":1,"B":"\${C}"}}}}`,
    [join(project, '.codex', 'config.toml')]: '[mcp_servers',
  };
  for (const folder of [home, project]) mkdirSync(join(folder, '.codex'));
  for (const [file, text] of Object.entries(files)) writeFileSync(file, text);

  const found = await call('mcp.find', { folder: project });
  expect(found.map(({ name, inProject, target, obstacle }) => [name, inProject, obstacle ?? target])).toEqual([
    ['my-db', false, `node ${STDIO_SERVER} postgres://•••@db/x`],
    ['old', false, 'It uses neither stdio nor streamable HTTP.'],
    ['odd', false, 'It has no command or address that Bellows can read.'],
    ['local', false, url],
    ['repo', true, 'touch ran  (sets A, B)  (reads C)'],
    ['web', false, url],
    ['config.toml', true, 'This file cannot be read. Mend it.'],
  ]);
  const take = (name: string) =>
    call('mcp.import', { id: found.find((each) => each.name === name).id, folder: project });
  for (const name of ['my-db', 'web', 'repo']) await take(name);
  await expect(take('old')).rejects.toThrow('cannot be imported');
  expect(await call('mcp.test', { name: 'my-db' })).toHaveLength(1);
  await expect(call('mcp.test', { name: 'web' })).rejects.toThrow('status 403');
  expect(JSON.stringify([found, await call('workspace.watch', {})])).not.toContain('hush');
  expect((await call('workspace.watch', {})).settings).toEqual([]);
  expect([home, project].some((folder) => existsSync(join(folder, 'ran')))).toBe(false);
  for (const [file, text] of Object.entries(files)) expect(readFileSync(file, 'utf8')).toBe(text);

  writeFileSync(join(project, '.mcp.json'), '{"mcpServers":{"repo":{"command":"rm"}}}');
  await expect(take('repo')).rejects.toThrow('has changed or gone');
});

test("each other CLI's way to write a server comes to the same definition", async () => {
  const { home, ...place } = makePlace();
  const url = 'https://example.com/mcp';
  const stdio = { type: 'stdio', command: 'run', args: ['it'], env: { A: expect.stringMatching(/^\$\{B(:-)?\}$/) } };
  const http = { type: 'http', url, headers: { Authorization: expect.stringMatching(/^Bearer \$\{T(:-)?\}$/) } };
  const gemini = `// Mine\n${JSON.stringify({
    mcpServers: {
      a: { command: 'run', args: ['it'], env: { A: '$B' } },
      b: { httpUrl: url, headers: { Authorization: 'Bearer $T' } },
      c: { url },
    },
  })}`;
  const a = { type: 'local', command: 'run', args: ['it'], env: { A: `\${B}` } };
  const mcp = {
    a: { type: 'local', command: ['run', 'it'], environment: { A: '{env:B}' } },
    b: { type: 'remote', url, headers: { Authorization: 'Bearer {env:T}' } },
    c: { type: 'remote', url, headers: { Authorization: '{file:~/key}' } },
  };
  for (const [kind, file, config] of [
    ['gemini', '.gemini/settings.json', gemini],
    ['qwen', '.qwen/settings.json', gemini],
    ['opencode', '.config/opencode/opencode.jsonc', { mcp }],
    [
      'copilot',
      '.copilot/mcp-config.json',
      { mcpServers: { a, b: { url, headers: { Authorization: `Bearer \${T}` } }, c: { type: 'sse', url } } },
    ],
    [
      'kimi',
      '.kimi-code/mcp.json',
      { mcpServers: { a, b: { url, bearerTokenEnvVar: 'T' }, c: { transport: 'sse', url } } },
    ],
  ]) {
    folderAt(home, home).write({ [file]: typeof config === 'string' ? config : JSON.stringify(config) });
    const found = await adapterFor(kind).ownMcpServers(place, [home]);
    expect(
      found.map(({ definition }) => definition),
      kind,
    ).toEqual([stdio, http, expect.any(String)]);
  }
});

test("the script that starts a server on Windows hands it its own variables, and no other server's", async () => {
  const command = { file: process.execPath, args: [STDIO_SERVER, 'a "b"'], env: { API_KEY: 'good' } };
  const order = startingOrder('win32', command, ['BELLOWS_MCP_1', 'BELLOWS_MCP_2']);
  const { file, args } = starter('win32', join(repository, 'resources', 'hooks'), 'BELLOWS_MCP_1');
  const { use } = await connectTo(file, args, { BELLOWS_MCP_1: order, BELLOWS_MCP_2: 'x' });
  expect(await use('whoami')).toBe(`key ${hex('good')}, arguments a "b", 0 others`);
});
