import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { HOUR } from '../../app/quantities';
import { signInToPlan } from '../support/codex/plan-server';
import { runBellows, serveApp } from '../support/served-app';
import { eventually } from '../support/test-engine';
import { makeThrowawayHome } from '../support/throwaway-home';

test('accounts are added with keys from standard input, signed in, metered and removed', async () => {
  const { env, remove } = makeThrowawayHome();
  const { bellows, stop } = await serveApp(env);
  onTestFinished(() => stop().then(remove));

  const add = ['account', 'add', 'claude', 'cheap', '--preset', 'deepseek', '--variables'];
  const input = '\uFEFFsk-made-up\r\nexport ANTHROPIC_MODEL="deepseek-flash"\r\n';
  expect(await runBellows(env, add, { input })).toEqual({ code: 0, stdout: 'cheap\n', stderr: '' });
  const { secrets } = JSON.parse(readFileSync(join(env.BELLOWS_HOME, 'secrets.json'), 'utf8'));
  expect(Object.values(secrets)).toEqual([
    { plain: { ANTHROPIC_AUTH_TOKEN: 'sk-made-up', ANTHROPIC_MODEL: 'deepseek-flash' } },
  ]);

  await bellows('account', 'add', 'codex', 'work');
  const listed = await bellows('account', 'ls', '--json');
  expect(listed).not.toContain('sk-made-up');
  const week = { minutes: 10_080, usedPercent: 55, resetsAt: Math.ceil(Date.now() / 1000) * 1000 + 80 * HOUR };
  onTestFinished((await signInToPlan(JSON.parse(listed).find(({ name }) => name === 'work').folder, [week])).close);
  expect(await bellows('account', 'login', 'work', '--', 'status')).toBe('login-codex-work\n');
  await eventually(async () =>
    expect(JSON.parse(await bellows('limits', '--json')).find(({ account }) => account === 'work')).toMatchObject({
      account: 'work',
      kind: 'codex',
      windows: [week],
    }),
  );
  const table = await bellows('limits');
  expect(table).toMatch(/^work +codex +Week +55% +just now +Resets in 3 d/m);
  expect(table).toMatch(/^cheap +claude .* No plan reported. 0 tokens today/m);

  await bellows('account', 'rm', 'cheap');
  expect(await bellows('account', 'ls')).not.toContain('cheap');
});
