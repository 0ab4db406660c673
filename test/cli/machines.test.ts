import { expect, onTestFinished, test } from 'vitest';
import { runBellows, serveApp } from '../support/served-app';
import { hasSsh, startSshServer } from '../support/ssh-server';
import { makeThrowawayHome } from '../support/throwaway-home';

test.runIf(hasSsh)(
  'a machine is added, used and removed at the command line, which passes on what ssh asks',
  async () => {
    const { home, env, remove } = makeThrowawayHome();
    const server = await startSshServer(home);
    const { bellows, agents, stop } = await serveApp(env);
    onTestFinished(() => stop().then(server.close).then(remove));
    const add = ['machine', 'add', 'box', '--ssh', 'new', '--ssh-config', server.config];

    expect(await runBellows(env, add, { input: 'yes\r\nopen sesame\r\n' })).toEqual({
      code: 0,
      stdout: 'box\n',
      stderr: expect.stringMatching(/fingerprint is SHA256:.*Enter passphrase[^\n]*\n$/s),
    });
    expect(await bellows('machine', 'ls')).toMatch(/^box +SSH to new +connected$/m);
    await bellows('new', 'shell', '--machine', 'box', '--cwd', 'project');
    expect(await agents()).toMatchObject([{ machine: 'box', cwd: `${home}/project`, backend: 'tmux' }]);
    await bellows('set', '--project', 'box:~/project', 'budget.dailyTokens', '3m');
    expect(await bellows('set', '--project', `box:${home}/project`, 'budget.dailyTokens')).toMatch(/3m +project/);
    expect(await bellows('set', '--project', `${home}/project`, 'budget.dailyTokens')).toMatch(/off +default/);
    await bellows('machine', 'rm', 'box', '--force');
    expect(await bellows('machine', 'ls')).toContain('No machines');
  },
);
