import { spawn } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { endProcess } from '../support/served-app';
import { eventually } from '../support/test-engine';
import { makeThrowawayHome, repository } from '../support/throwaway-home';
import { openPage } from './web-client';

test('the demo says that it is scripted, shows both compactions and changes, and leaves nothing behind', async () => {
  const { home, env, remove } = makeThrowawayHome();
  const demo = spawn(process.execPath, ['node_modules/.bin/jiti', 'test/demo/demo.ts'], { cwd: repository, env });
  onTestFinished(() => endProcess(demo).then(remove));
  let output = '';
  for (const stream of [demo.stdout, demo.stderr]) {
    stream.on('data', (chunk) => {
      output += chunk;
    });
  }

  await expect.poll(() => output, { timeout: 150_000 }).toMatch(/The script is over|The demo failed/);
  expect(output).toContain('Compacted billing-schema at 157K: threshold.');
  expect(output).toContain('Compacted search-index at 92K: idle.');
  const { client } = await openPage(/http:\S+/.exec(output)?.[0] ?? '');
  const { host, agents } = await client.call('workspace.watch', {});
  expect(host.banner).toContain('the model is scripted');
  expect(Object.values(agents).find(({ name }) => name === 'checkout-retry')?.context?.tokens).toBe(58_000);
  const { list } = await client.call('git.changes', { agent: 'search-index' });
  expect(list.map(({ path }) => path).sort()).toEqual(['currency.sql', 'reindex.js']);

  expect(await endProcess(demo, 'SIGINT')).toBe(0);
  expect(readdirSync(join(home, '.cache', 'bellows-tests'))).toEqual([]);
  // An orphan keeps its pid until the system reaps it.
  for (const { pid } of Object.values(agents)) {
    await eventually(() => expect(() => process.kill(Number(pid), 0)).toThrow('ESRCH'));
  }
});
