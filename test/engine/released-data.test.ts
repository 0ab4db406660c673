import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { startTestEngine } from '../support/test-engine';

/** Written by the release with format version 1, for a user at /home/ada. It is never edited. */
const FOLDER = join(__dirname, '../fixtures/data-folder-1');

test('a data folder of format 1 opens whole', async () => {
  const { call } = await startTestEngine(({ home, env }) => {
    for (const entry of readdirSync(FOLDER, { recursive: true, withFileTypes: true }).filter((each) => each.isFile())) {
      const from = join(entry.parentPath, entry.name);
      const to = join(env.BELLOWS_HOME, relative(FOLDER, from));
      mkdirSync(dirname(to), { recursive: true });
      writeFileSync(to, readFileSync(from, 'utf8').replaceAll('/home/ada', home));
    }
  });
  expect(await call('agents.list', {})).toMatchObject([
    {
      name: 'api',
      state: 'exited',
      lastReply: 'Retries are in.',
      spend: { input: 20, cacheWrite: 2000, cacheRead: 177_980, output: 100 },
      budget: { limit: 500_000, used: 2120 },
      threshold: { value: 120_000 },
      compactions: [{ trigger: 'manual' }],
      queue: [{ text: 'Now add tests' }],
      worktree: { branch: 'bellows/api' },
    },
    { name: 'plan', kind: 'openai', compactions: [{ carryOver: true }] },
  ]);
  expect(await call('agents.contextHistory', { agent: 'api' })).toMatchObject([{ tokens: 90_000 }]);
  expect(await call('archive.search', { query: 'what is left' })).toHaveLength(1);
  expect(JSON.stringify(await call('conversation.before', { source: { agent: 'plan' } }))).toContain('Go on');
  expect(await call('workspace.watch', {})).toMatchObject({
    accounts: expect.arrayContaining([
      expect.objectContaining({ name: 'Work', variables: expect.arrayContaining(['ANTHROPIC_AUTH_TOKEN']) }),
    ]),
    mcpServers: [{ name: 'docs' }],
    machines: [{ name: 'box' }],
    browsers: [{}, { name: 'Phone' }],
    tasks: [{ title: 'Upgrade the test runner', phase: 'waiting' }],
    relays: [{ rounds: 2 }],
    problems: [],
  });
});
