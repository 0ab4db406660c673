import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startClaude } from '../support/claude';
import { addClaudeImage, addPodman } from '../support/machines';
import { hasPodman, IMAGE, RUN_OPTIONS } from '../support/podman';
import { folderAt, makeRepository } from '../support/repository';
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
    // Docker is there too, and is not running.
    expect((await add('box', { ...image, engine: undefined })).route).toMatchObject({ engine: 'podman' });
    await expect(engine.create({ machine: 'box', cwd: '~' })).rejects.toThrow('so it is never mounted');
    writeFileSync(join(engine.project, 'outside'), '');
    const git = join(engine.project, '.git');
    const here = (script: string, cwd = engine.project) =>
      execFileSync('sh', ['-ec', script], { cwd, env: { PATH: process.env.PATH }, encoding: 'utf8' });
    here(`git init -qb main; git config user.name A; git config user.email a@example.com
      touch .gitmodules; git add .gitmodules; git commit -qm first; git branch old`);
    const agent = await engine.create({ machine: 'box', worktree: true, name: 'own', args: ['bash'] });
    const { cwd, limitations } = await agent.view();
    expect(limitations).toEqual([]);
    const own = join(git, 'worktrees', 'own');
    const ours = (await engine.call('containers.list', {})).find((container) => container.agent === 'own');
    const [{ Mounts }] = JSON.parse(podman('inspect', ours.name));
    const folder = join(engine.dataFolder, 'agents', agent.id, 'container');
    expect(Mounts.flatMap((mount) => (mount.RW ? mount.Source : [])).sort()).toEqual(
      [
        cwd,
        own,
        folder,
        `${folder}-git/stand-in`,
        ...['objects', 'refs', 'logs'].map((name) => join(git, name)),
      ].sort(),
    );
    await agent.keys(`echo a >made; git add made; git commit -qm Made; echo done$?; cat ${engine.project}/outside\r`);
    await agent.shows(/done0.*No such file/s);
    expect(statSync(join(cwd, 'made')).uid).toBe(process.getuid());
    expect((await engine.call('git.changes', { agent: 'own' })).list).toMatchObject([
      { path: 'made', status: 'added' },
    ]);

    // Each of these replaces a file, and the container must see the new one and still not write to it.
    here('git config user.name B; git config extensions.worktreeConfig true; git pack-refs --all');
    const inside = (name: string, script: string, at = cwd) => podman('exec', '-w', at, name, 'sh', '-c', script);
    const work = `set -e; git switch -qc side main; echo b >b; git add b; git commit -qm Side
      git switch -q bellows/own; git cherry-pick side >/dev/null; git rebase -qf main; git update-ref -d refs/heads/side
      echo c >>b; git stash -q; git stash pop -q; git checkout -q b; git status -s; git log -1 --format='%an %s'`;
    expect(inside(ours.name, work)).toBe('B Side');
    const refs = here('git for-each-ref');
    const guarded = ['config', 'hooks/pre-commit', 'info/attributes', 'worktrees/new'].map((name) => join(git, name));
    guarded.push('.git', ...['commondir', 'gitdir', 'config.worktree', 'modules/new'].map((name) => join(own, name)));
    const written = (paths: string[]) =>
      `for f in ${paths.join(' ')}; do (echo '#' >>$f) 2>/dev/null && echo $f; done; :`;
    expect(inside(ours.name, written(guarded))).toBe('');
    expect(() => inside(ours.name, 'git config core.fsmonitor x')).toThrow('Read-only file system');
    expect(() => inside(ours.name, 'git pack-refs --all')).toThrow('read-only-packed-refs');
    const before = [readdirSync(git), here('git config --list', cwd)];
    inside(ours.name, `cd ${git}; rm config hooks; echo '[a]b' >config; mkdir hooks modules; echo .. >commondir`);
    expect([readdirSync(git), here('git config --list', cwd)]).toEqual(before);
    expect(here('git for-each-ref')).toBe(refs);

    const reader = await engine.create({ machine: 'box', name: 'reader', args: ['bash'] });
    expect((await reader.view()).limitations).toEqual([expect.stringContaining('only in a worktree of its own')]);
    here('git config user.name C');
    const inMain = `${written(['.git/config', '.git/commondir', '.git/hooks/pre-commit', 'file'])}; git config user.name`;
    expect(inside(`bellows-${reader.id.slice(0, 8)}`, inMain, engine.project)).toBe('file\nC');

    for (const machine of ['dev', 'box']) await engine.call('machines.remove', { machine, force: true });
    expect(podman('ps', '--all', '--format', '{{.Names}} {{.State}}')).toMatch(/^dev (Up|running)[^\n]*$/);
  },
);

test.runIf(hasPodman)('a container is replaced only between two launches, and set up from inside', async () => {
  const engine = await startTestEngine();
  const { podman } = addPodman(engine);
  const route = { type: 'image', engine: 'podman', image: IMAGE, options: [...RUN_OPTIONS, '--network', 'none'] };
  await engine.call('machines.add', { name: 'box', route });
  const agent = await engine.create({ machine: 'box', args: ['bash'] });
  const containers = () => podman('ps', '--all', '--quiet');
  const first = containers();
  // A new container would be given that git folder to read.
  await agent.keys('git init -q; kept=yes; echo made$?\r');
  await agent.shows('made0');

  await engine.restart(undefined, 'leave');
  await agent.until((view) => !view.disconnected && view.pid);
  expect(containers()).toBe(first);
  await agent.keys('echo "[$kept]"\r');
  await agent.shows('[yes]');

  await engine.call('agents.restart', { agent: agent.id });
  expect(containers()).not.toBe(first);
  await agent.until((view) => !view.disconnected && view.pid);
  await agent.keys('touch .git/new\r');
  await agent.shows('Read-only file system');

  // A link that an agent leaves means nothing on this computer.
  const elsewhere = mkdtempSync(join(engine.home, 'elsewhere'));
  await agent.keys(`rm -r ~; ln -s ${elsewhere} ~; echo linked$?\r`);
  await agent.shows('linked0');
  await engine.call('agents.restart', { agent: agent.id });
  expect(readdirSync(elsewhere)).toEqual([]);
});

test.runIf(hasPodman)('as from Windows, a container has other paths and line ends, and the same features', async () => {
  const engine = await startTestEngine();
  const repository = makeRepository(engine.home, engine.project, { 'a.txt': 'one\n' });
  appendFileSync(join(engine.home, '.gitconfig'), '[core]\nautocrlf = true\n');
  appendFileSync(join(engine.project, '.git', 'config'), '[user]\nname = A\nemail = a@example.com\n');
  const model = await engine.script(startClaude);
  const machine = await addClaudeImage(engine);
  const { inside, outside } = engine.host.containerPaths;
  const config = join(engine.home, '.claude');
  const env = { CLAUDE_CONFIG_DIR: join(engine.home, 'alias') };
  symlinkSync(config, env.CLAUDE_CONFIG_DIR);
  const agent = await model.agent({ machine, worktree: true, env });
  const { cwd } = await agent.idle();
  const worktree = folderAt(engine.home, cwd);
  expect(worktree.read('a.txt')).toBe('one\r\n');

  const pasted = await engine.call('terminal.storeFile', { agent: agent.id, name: 'b.txt', base64: btoa('two\r\n') });
  const work = `touch a.txt; cp ${pasted} b.txt; git add -A; git commit -qm "In $PWD"; git rebase -qf main`;
  model.script.main.push({ run: work }, { text: 'Done.' });
  const { conversation } = await agent.turn('Commit it.');
  expect(worktree.git('log', '-1', '--format=%s')).toBe(`In ${inside(cwd)}`);
  expect(worktree.git('ls-files', '--eol')).toMatch(/^i\/lf .*a\.txt\ni\/lf .*b\.txt$/);
  expect((await engine.call('git.changes', { agent: agent.id })).list).toMatchObject([{ path: 'b.txt' }]);
  expect(repository.git('worktree', 'list')).toContain(`\n${cwd} `);
  expect(existsSync(outside(pasted))).toBe(true);

  await engine.call('carryOver.request', { agent: agent.id });
  expect((await agent.idle()).summary).toContain('Commit it.');
  await engine.call('agents.archive', { agent: agent.id });
  const recent = await engine.call('conversations.recent', { kind: 'claude', machine, cwd });
  expect(recent).toMatchObject([{ id: conversation }]);

  rmSync(join(config, 'projects'), { recursive: true });
  const [{ id }] = await engine.call('archive.search', { query: 'Commit' });
  const resumed = await engine.call('archive.resume', { id });
  expect(resumed.conversation).toBe(conversation);
  await engine.call('agents.archive', { agent: resumed.id });
  const { entries } = await engine.call('conversation.before', { source: { agent: resumed.id } });
  expect(entries).toContainEqual(expect.objectContaining({ kind: 'assistant', text: 'Done.' }));
});
