import { execFileSync } from 'node:child_process';
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addPodman } from '../support/machines';
import { hasPodman, IMAGE, RUN_OPTIONS } from '../support/podman';
import { startTestEngine } from '../support/test-engine';

test.runIf(hasPodman)(
  'agents run in containers, which get only their own folders, and only ours are removed',
  async () => {
    const engine = await startTestEngine();
    const { podman, run } = addPodman(engine);
    const add = (name: string, route) => engine.call('machines.add', { name, route: { engine: 'podman', ...route } });
    const dev = { container: 'dev', engine: 'podman' } as const;

    await expect(add('dev', { type: 'container', ...dev })).rejects.toThrow('There is no container named dev.');
    run('dev');
    await add('dev', { type: 'container', ...dev });
    const guest = await engine.create({ machine: 'dev', cwd: '/tmp', name: 'guest' });
    await engine.call('containers.stop', dev);
    await guest.until((view) => view.detail?.startsWith('The container dev is stopped.'));
    await expect(engine.create({ machine: 'dev', cwd: '/tmp' })).rejects.toThrow('The container dev is stopped.');
    await engine.call('containers.start', dev);
    await guest.until((view) => !view.disconnected && view.pid);
    await guest.keys('echo back$?\r');
    await guest.shows('back0');
    expect(await engine.call('containers.logs', dev)).toContain('hello from the container');

    const image = { type: 'image', image: IMAGE, options: [...RUN_OPTIONS, '--network', 'none'] };
    await expect(add('box', { ...image, options: ['-v', engine.home] })).rejects.toThrow('more than its own folders');
    await add('box', image);
    await expect(engine.create({ machine: 'box', cwd: '~' })).rejects.toThrow('so it is never mounted');
    writeFileSync(join(engine.project, 'outside'), '');
    execFileSync('sh', ['-c', 'git init -qb main && git config user.name A && git config user.email a@example.com'], {
      cwd: engine.project,
    });
    execFileSync('git', ['commit', '-q', '--allow-empty', '-m', 'first'], { cwd: engine.project, env: {} });
    const agent = await engine.create({ machine: 'box', worktree: true, name: 'own', args: ['bash'] });
    const { cwd } = await agent.view();
    const git = join(engine.project, '.git');
    const ours = (await engine.call('containers.list', {})).find((container) => container.agent === 'own');
    const [{ Mounts }] = JSON.parse(podman('inspect', ours.name));
    expect(Object.fromEntries(Mounts.map((mount) => [mount.Source, mount.RW]))).toEqual({
      [cwd]: true,
      [git]: true,
      [join(git, 'hooks')]: false,
      [join(git, 'config')]: false,
      [join(engine.dataFolder, 'agents', agent.id, 'container')]: true,
    });
    await agent.keys(`echo a >made; git add made; git commit -qm Made; echo done$?; cat ${engine.project}/outside\r`);
    await agent.shows(/done0.*No such file/s);
    expect(statSync(join(cwd, 'made')).uid).toBe(process.getuid());
    expect((await engine.call('git.changes', { agent: 'own' })).list).toMatchObject([
      { path: 'made', status: 'added' },
    ]);

    for (const machine of ['dev', 'box']) await engine.call('machines.remove', { machine, force: true });
    expect(podman('ps', '--all', '--format', '{{.Names}} {{.State}}')).toMatch(/^dev (Up|running)[^\n]*$/);
  },
);
