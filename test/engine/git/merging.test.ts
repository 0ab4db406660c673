import { once } from 'node:events';
import { appendFileSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { folderAt } from '../../support/repository';
import { withRepository } from './with-repository';

test("two branches merge, around the user's own staged and unstaged work", async () => {
  const { main, call, inWorktree } = await withRepository({ a: '1\n', b: '1\n', mine: '1\n' });
  const [one, two] = [await inWorktree('one'), await inWorktree('two')];
  one.write({ a: '2\n' });
  two.write({ b: '2\n' });
  main.write({ mine: '2\n' });
  main.git('add', 'mine');
  main.write({ mine: '3\n' });

  await expect(call('git.merge', { agent: 'one' })).rejects.toThrow('has not committed a.');
  for (const agent of ['one', 'two']) {
    expect(await call('git.commit', { agent, message: agent })).toMatch(/^[0-9a-f]{40}$/);
    expect(await call('git.merge', { agent })).toEqual({ kind: 'merged' });
  }
  expect(await call('git.commit', { agent: 'one', message: 'again' })).toBeNull();
  expect(await call('git.merge', { agent: 'one' })).toEqual({ kind: 'up-to-date' });
  expect([main.read('a'), main.read('b'), main.read('mine')]).toEqual(['2\n', '2\n', '3\n']);
  expect([main.git('status', '--short'), main.git('show', ':mine')]).toEqual(['MM mine', '2']);
  expect((await two.view()).worktree.files).toBe(0);

  expect(await call('git.update', { agent: 'one' })).toEqual({ kind: 'merged' });
  expect(one.read('b')).toBe('2\n');

  one.commit({ mine: 'theirs\n', 'docs/a': 'x', notes: 'x', secret: 'x' });
  main.write({ docs: 'x', 'notes/a': 'x', secret: 'mine', apart: 'x', '.git/info/exclude': 'secret' });
  await expect(call('git.merge', { agent: 'one' })).rejects.toThrow(
    `uncommitted work in ${main.root}, so nothing was changed. Commit, stash or move mine, docs, notes/a, secret, and try`,
  );
  main.git('switch', '--create', 'elsewhere');
  expect(await call('git.merge', { agent: 'one' })).toEqual({ kind: 'merged' });
  expect([main.git('show', 'main:mine'), main.read('mine')]).toEqual(['theirs', '3\n']);
});

test('a conflict, or a hook that refuses a commit, leaves everything as it was', async () => {
  const { main, call, inWorktree } = await withRepository();
  const agent = await inWorktree('one');
  agent.commit({ 'a.txt': 'ours\n' });
  main.commit({ 'a.txt': 'theirs\n' });
  const before = [main.contents(), agent.contents()];
  for (const method of ['git.merge', 'git.update'] as const)
    expect(await call(method, { agent: 'one' })).toEqual({ kind: 'conflict', paths: ['a.txt'] });
  expect([main.contents(), agent.contents()]).toEqual(before);

  main.write({ '.git/hooks/pre-commit': '#!/bin/sh\necho lint failed >&2; exit 1\n' }, 0o755);
  agent.write({ fresh: 'x' });
  await expect(call('git.commit', { agent: 'one', message: 'x' })).rejects.toThrow('git commit failed: lint failed');
  expect(agent.git('status', '--short')).toBe('?? fresh');
  rmSync(join(main.root, '.git/hooks/pre-commit'));

  expect(() => agent.git('merge', 'main')).toThrow();
  await expect(call('git.commit', { agent: 'one', message: 'x' })).rejects.toThrow('unresolved conflicts in a.txt');
  agent.write({ 'a.txt': 'both\n' });
  agent.git('add', 'a.txt');
  await call('git.commit', { agent: 'one', message: 'Resolve' });
  main.git('merge', '--no-commit', '--no-ff', 'bellows/one');
  await expect(call('git.merge', { agent: 'one' })).rejects.toThrow(`${main.root} has an unfinished merge`);
  main.git('merge', '--abort');
  expect(await call('git.merge', { agent: 'one' })).toEqual({ kind: 'merged' });
  expect([main.read('a.txt'), agent.git('status', '--short')]).toEqual(['both\n', '']);
});

test('a push reaches the remote, and never overwrites it', async () => {
  const { main, home, call, inWorktree } = await withRepository();
  const agent = await inWorktree('one');
  agent.commit({ b: '1' }, 'Work');
  await expect(call('git.push', { agent: 'one' })).rejects.toThrow('no remote');
  main.git('init', '--bare', '../remote.git');
  main.git('remote', 'add', 'hub', join(home, 'remote.git'));
  expect(await call('git.push', { agent: 'one' })).toEqual({ remote: 'hub', branch: 'bellows/one' });
  expect((await call('git.removal', { agent: 'one' })).commits).toEqual([]);
  agent.git('commit', '--amend', '-m', 'Rewritten');
  await expect(call('git.push', { agent: 'one' })).rejects.toThrow('rejected');
  expect(folderAt(home, join(home, 'remote.git')).git('log', '-1', '--format=%s', 'bellows/one')).toBe('Work');
});

const gh = which.sync('gh', { nothrow: true });

test.skipIf(!gh)('the real gh, where it is installed, opens a pull request for the pushed branch', async () => {
  const { main, home, call, inWorktree } = await withRepository(undefined, ({ home }) => {
    symlinkSync(gh, join(home, 'gh'));
    const variables = 'GH_HOST=github.localhost GH_TOKEN=made-up GH_NO_UPDATE_NOTIFIER=1 GH_TELEMETRY=0 DO_NOT_TRACK=1';
    appendFileSync(join(home, '.bash_profile'), `export PATH="$HOME:$PATH" ${variables}\n`);
  });
  const url = 'http://github.localhost/ada/app/pull/7';
  const opened = [];
  const server = createServer(async (request, response) => {
    const { query = '', variables } = request.method === 'POST' ? await json(request) : {};
    if (query.includes('createPullRequest')) opened.push(variables.input);
    const repository = query.includes('pullRequests(')
      ? { pullRequests: { nodes: [] } }
      : {
          id: 'R',
          name: 'app',
          owner: { login: 'ada' },
          viewerPermission: 'WRITE',
          defaultBranchRef: { name: 'main' },
        };
    const data = query.includes('createPullRequest') ? { createPullRequest: { pullRequest: { url } } } : { repository };
    response.setHeader('Content-Type', 'application/json').end(JSON.stringify({ data }));
  });
  // Every request of gh's goes to this socket, whatever its host.
  const socket = join(home, 'hub.sock');
  await once(server.listen(socket), 'listening');
  onTestFinished(() => void server.close());
  main.write({ '../.config/gh/config.yml': `version: "1"\nhttp_unix_socket: ${socket}\n` });
  main.git('init', '--bare', '../remote.git');
  main.git('remote', 'add', 'origin', 'http://github.localhost/ada/app.git');
  main.git('remote', 'set-url', '--push', 'origin', join(home, 'remote.git'));
  main.git('push', 'origin', 'main');

  (await inWorktree('one')).commit({ b: '1' }, 'Add b');
  expect(await call('git.pullRequest', { agent: 'one', title: '--web', body: 'Why', draft: true })).toBe(url);
  await call('git.pullRequest', { agent: 'one' });
  expect(opened).toMatchObject([
    { baseRefName: 'main', headRefName: 'bellows/one', title: '--web', body: 'Why', draft: true },
    { title: 'Add b', draft: false },
  ]);
});
