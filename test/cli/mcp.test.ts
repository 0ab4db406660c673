import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { held } from '../agents/shared/clis';
import { startClaude } from '../support/claude';
import { connectTo, STDIO_SERVER } from '../support/mcp';
import { BELLOWS, runBellows, serveApp } from '../support/served-app';
import { eventually } from '../support/test-engine';
import { makeThrowawayHome } from '../support/throwaway-home';

test('servers are managed from the command line, and bellows mcp outlives an engine', async () => {
  const { home, project, env, remove } = makeThrowawayHome();
  const claude = await startClaude(home, [project]);
  let app = await serveApp(env);
  onTestFinished(async () => {
    await Promise.all([app.stop(), claude.close()]);
    remove();
  });
  const mcp = (args: string[], input?: string) => runBellows(env, ['mcp', ...args], { input, cwd: project });

  await mcp(['add', 'one', '--secrets', '--', 'node', STDIO_SERVER, '--token', 'hush'], '\uFEFFAPI_KEY=good-hush\r\n');
  expect((await mcp(['test', 'one'])).stdout).toBe('whoami  Says who it is\n');
  writeFileSync(join(project, '.mcp.json'), '{"mcpServers":{"repo":{"command":"touch","args":["ran"]}}}');
  expect((await mcp(['import'])).stdout).toMatch(/repo +\S+\.mcp\.json +touch ran/);
  expect((await mcp(['import', 'repo'])).stdout).toBe('repo: touch ran\n');
  // Claude Code would ask about it in a dialog of its own.
  rmSync(join(project, '.mcp.json'));
  await mcp(['on', 'one', '--project', '.']);
  const listed = (await mcp(['ls'])).stdout;
  expect(listed).toContain(`${project}  node ${STDIO_SERVER} --token •••`);
  expect(listed).toMatch(/repo +- +touch ran/);
  expect(await mcp([])).toMatchObject({ code: 1, stderr: expect.stringContaining('bellows mcp on bellows') });

  const variables = Object.entries(claude.env).flatMap((entry) => ['--env', entry.join('=')]);
  const start = (name: string) =>
    app.bellows('new', 'claude', '--name', name, '--cwd', project, ...variables, '--', ...claude.args);
  await Promise.all([start('lead'), start('other')]);
  const { client, use } = await connectTo(process.execPath, [BELLOWS, 'mcp', '--agent', 'lead'], env);
  expect((await client.listTools()).tools).toHaveLength(6);
  await expect(use('list_agents')).rejects.toThrow('has not let lead direct');
  await mcp(['on', 'bellows', '--agent', 'lead']);
  await expect(use('start_agent', { prompt: 'x', args: ['--yolo'] })).rejects.toThrow('args');

  const slow = held({ text: 'Worth the wait.' });
  claude.script.main.push(slow.reply);
  await use('message_agent', { agent: 'other', text: 'Take your time' });
  const waited = use('wait_for_agent', { agent: 'other' });
  await eventually(() => expect(claude.script.main).toEqual([]));
  await app.stop();
  const asked = use('list_agents');
  app = await serveApp(env);
  expect(JSON.parse(await asked).you).toBe('lead');
  slow.release();
  expect(JSON.parse(await waited)).toMatchObject({ outcome: 'finished', lastReply: 'Worth the wait.' });
});
