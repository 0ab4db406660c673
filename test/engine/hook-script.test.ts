import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { hookCommand } from '../../main/agents/shared/launch/hook-command';
import { makeThrowawayHome, repository } from '../support/throwaway-home';

const payload = JSON.stringify({ text: `é$(exit 1)${'x'.repeat(200_000)}` });

function run(channel: 'hook' | 'status' | 'prompt' | 'step', variables: (spool: string) => object) {
  const { home, project, env, remove } = makeThrowawayHome();
  onTestFinished(remove);
  const hooks = join(home, "the user's hooks");
  cpSync(join(repository, 'resources', 'hooks'), hooks, { recursive: true });
  const { status, stdout, stderr, error } = spawnSync('sh', ['-c', hookCommand('linux', channel)], {
    input: payload,
    encoding: 'utf8',
    env: { ...env, BELLOWS_HOOKS: hooks, ...variables(project) },
  });
  const spooled = readdirSync(project).map((name) => [name.split('.')[1], readFileSync(join(project, name), 'utf8')]);
  return { status, output: stdout + stderr, error, spooled };
}

test('with no engine running, a hook keeps its event and exits 0 in silence (S5)', () => {
  expect(run('hook', (spool) => ({ BELLOWS_SPOOL: spool }))).toEqual({
    status: 0,
    output: '',
    spooled: [['hook', payload]],
  });
});

test('with its spool gone, a hook still exits 0 in silence (S5)', () => {
  expect(run('hook', (spool) => ({ BELLOWS_SPOOL: join(spool, 'gone') }))).toEqual({
    status: 0,
    output: '',
    spooled: [],
  });
});

test.each(['', 'gone'])("the user's status line gets the same input, whether or not it was spooled", (folder) => {
  const { output } = run('status', (spool) => ({ BELLOWS_SPOOL: join(spool, folder), BELLOWS_STATUS_COMMAND: 'cat' }));
  expect(output).toBe(payload);
});

test('a capped agent whose hook cannot be saved stops, and an uncapped one goes on', () => {
  const capped = (project: string) => {
    mkdirSync(join(project, '..', 'launch', 'gate'), { recursive: true });
    mkdirSync(join(project, '..', 'launch', 'spool'));
    mkdirSync(join(project, '..', 'bin'));
    writeFileSync(join(project, '..', 'launch', 'gate', 'step'), 'stop');
    writeFileSync(join(project, '..', 'bin', 'mktemp'), '#!/bin/sh\nexit 1', { mode: 0o755 });
    return {
      BELLOWS_SPOOL: join(project, '..', 'launch', 'spool'),
      PATH: `${join(project, '..', 'bin')}:/usr/bin:/bin`,
    };
  };
  expect(run('step', capped)).toMatchObject({ status: 0, output: 'stop' });
  expect(run('step', (spool) => ({ BELLOWS_SPOOL: spool }))).toEqual({ status: 0, output: '', spooled: [] });
});
