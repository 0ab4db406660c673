import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { addSshMachine } from '../support/machines';
import { hasSsh } from '../support/ssh-server';
import { eventually, startTestEngine } from '../support/test-engine';

describe.runIf(hasSsh)('a machine over SSH', () => {
  test('has its own message for each failure, and what ssh asks reaches the user', async () => {
    const engine = await startTestEngine();
    const { config, log } = await addSshMachine(engine);
    const add = (host: string) => engine.call('machines.add', { name: host, route: { type: 'ssh', host, config } });
    const answer = async (kind: string, prompt: RegExp, text: string | null, machine = 'new') => {
      const { id } = await eventually(async () => {
        const { questions } = await engine.call('workspace.watch', {});
        expect(questions).toMatchObject([{ machine, kind, prompt: expect.stringMatching(prompt) }]);
        return questions[0];
      });
      await engine.call('machines.answer', { id, answer: text });
    };

    await expect(add('closed')).rejects.toThrow('closed cannot be reached (Connection refused).');
    await expect(add('stranger')).rejects.toThrow('stranger refused your key or password.');
    await expect(add('changed')).rejects.toThrow('The host key of changed has changed');
    await expect(add('-v')).rejects.toThrow('does not start with a dash');
    await expect(add('FAR')).rejects.toThrow('already exists');
    const missing = engine.create({ machine: 'far', args: ['no-such-cli'] });
    await expect(missing).rejects.toThrow('"no-such-cli" was not found on the PATH of far.');
    await expect(engine.create({ machine: 'far', cwd: '~/none' })).rejects.toThrow('does not exist on far.');
    await expect(engine.create({ machine: 'far', kind: 'openai' })).rejects.toThrow(
      'runs inside Bellows, and so not on far',
    );
    await expect(engine.create({ machine: 'near' })).rejects.toThrow('Choose from local, far');

    const declined = expect(add('new')).rejects.toThrow('The host key of new was not accepted.');
    await answer('confirm', /SHA256:/, null);
    await declined;
    const cancelled = expect(add('password')).rejects.toThrow(
      'password asked for a password or code, and none was given.',
    );
    await answer('secret', /password:$/, null, 'password');
    await cancelled;
    await eventually(() => expect(log()).toContain('Connection closed by invalid user no-such-user'));
    expect(log()).not.toMatch(/Failed \w+ for invalid user/);
    const added = add('new');
    await answer('confirm', /SHA256:/, 'yes');
    await answer('secret', /passphrase/, 'open sesame');
    expect(await added).toMatchObject({ name: 'new', state: 'connected' });
    expect((await engine.call('machines.list', {})).map(({ name }) => name)).toEqual(['far', 'new']);
    expect(await engine.call('workspace.watch', {})).toMatchObject({ questions: [], agents: {}, problems: [] });
  });

  test('keeps worktrees and accounts there, resumes what had no tmux, and can be forgotten while out of reach', async () => {
    const engine = await startTestEngine();
    const server = await addSshMachine(engine);
    const [there] = server.sites();
    writeFileSync(join(engine.home, '.gitconfig'), '[user]\nname = A\nemail = a@example.com\n');
    execFileSync('sh', ['-c', 'git init -qb main && git commit -q --allow-empty -m first'], {
      cwd: engine.project,
      env: { HOME: engine.home, PATH: process.env.PATH },
    });

    const agent = await engine.create({ machine: 'Far', cwd: '~/project', worktree: true, name: 'one' });
    expect(await agent.view()).toMatchObject({ machine: 'far', cwd: join(there, 'worktrees', 'project', 'one') });
    await agent.keys('echo "$SSH_CONNECTION" >made; echo done$?\r');
    await agent.shows('done0');
    expect((await engine.call('git.changes', { agent: 'one' })).list).toMatchObject([{ path: 'made', added: 1 }]);
    await engine.call('git.commit', { agent: 'one', message: 'Make it' });
    await engine.call('git.merge', { agent: 'one' });
    expect(readFileSync(join(engine.project, 'made'), 'utf8')).toMatch(/^127\.0\.0\.1 /);
    expect(readdirSync(engine.dataFolder)).not.toContain('worktrees');

    const near = await engine.create({ name: 'near' });
    const project = `far:${engine.project}`;
    await engine.call('settings.set', {
      key: 'compaction.threshold',
      value: '90k',
      scope: { project: 'FAR:~/project' },
    });
    expect([(await near.view()).project, (await agent.view()).project]).toEqual([engine.project, project]);
    expect(await engine.call('workspace.watch', {})).toMatchObject({
      projects: [
        { folder: project, name: 'project on far' },
        { folder: engine.project, name: 'project' },
      ],
      settings: expect.arrayContaining([{ project, values: { 'compaction.threshold': '90k' } }]),
    });
    expect(await engine.call('git.removal', { agent: 'one' })).toMatchObject({ lost: [], commits: [] });
    await engine.call('agents.archive', { agent: 'near' });

    const account = await engine.call('accounts.add', { kind: 'claude', name: 'work', machine: 'far' });
    expect(account).toMatchObject({ machine: 'far', folder: join(there, 'accounts', 'claude-work') });
    await expect(engine.create({ kind: 'claude', account: 'work' })).rejects.toThrow('"work" is on far.');

    const direct = await engine.create({ machine: 'far', backend: 'pty', name: 'two' });
    const before = await direct.view();
    expect(before.limitations).toEqual([expect.stringContaining('ends when the connection drops')]);
    const { pid } = await agent.view();
    server.cut();
    await direct.until((view) => view.disconnected);
    await server.mend();
    await direct.until((view) => !view.disconnected && view.pid && view.pid !== before.pid);
    expect(existsSync(`/proc/${before.pid}/cwd`)).toBe(false);
    expect((await agent.until((view) => !view.disconnected)).pid).toBe(pid);
    await agent.shows('done0');

    server.cut();
    await direct.until((view) => view.disconnected);
    await expect(engine.call('machines.remove', { machine: 'far' })).rejects.toThrow('the machine of one, two');
    await engine.call('machines.remove', { machine: 'far', force: true });
    expect(await engine.call('agents.list', {})).toEqual([]);
    expect((await engine.call('workspace.watch', {})).projects).toMatchObject([{ name: 'project' }]);
    await expect(engine.call('agents.restart', { agent: 'one' })).rejects.toThrow('far has been removed');
  });

  test('takes its unfinished worktrees with it when it is removed', async () => {
    const engine = await startTestEngine();
    await addSshMachine(engine);
    const path = join(engine.dataFolder, 'workspace.json');
    // It exists and is no checkout, so it stays noted.
    const worktree = { branch: 'b', base: 'main', commit: '0', folder: engine.project, project: `far:${engine.home}` };
    await engine.restart(() =>
      writeFileSync(path, JSON.stringify({ version: 1, newWorktrees: [{ ...worktree, machine: 'far' }] })),
    );
    await expect.poll(async () => (await engine.call('workspace.watch', {})).problems).toHaveLength(1);
    await engine.call('machines.remove', { machine: 'far' });
    expect(JSON.parse(readFileSync(path, 'utf8')).newWorktrees).toEqual([]);
  });
});
