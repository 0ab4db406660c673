import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from '@playwright/test';
import which from 'which';
import { hookCommand } from '../../main/agents/shared/launch/hook-command';
import { repository } from '../support/throwaway-home';
import { test, type User } from './installed';

const windows = process.platform === 'win32';
const powershell = which.sync(windows ? 'powershell' : 'pwsh', { nothrow: true });
test.skip(!powershell, 'PowerShell is not installed.');

const payload = JSON.stringify({ text: `é😀$(exit 1)${'x'.repeat(200_000)}` });

function makeLaunch({ home, env }: User) {
  const [hooks, spool, gate] = ['hooks', 'spool', 'gate'].map((name) => join(home, "Zoë's [data] & $more", name));
  cpSync(join(repository, 'resources', 'hooks'), hooks, { recursive: true });
  for (const folder of [spool, gate]) mkdirSync(folder);
  if (!windows) writeFileSync(join(home, 'powershell'), `#!/bin/sh\nexec '${powershell}' "$@"`, { mode: 0o755 });
  const own = {
    PATH: home + delimiter + env.PATH,
    BELLOWS_HOOKS: hooks,
    BELLOWS_SPOOL: spool,
    POWERSHELL_TELEMETRY_OPTOUT: '1',
  };

  /** Through the system's shell, or through PowerShell: a CLI may use either. Returns all that it printed. */
  const hook = (channel, { variables = {}, input = payload, inPowerShell = false } = {}) =>
    new Promise((resolve, reject) => {
      const line = hookCommand('win32', channel);
      const [file, ...args] = inPowerShell ? [powershell, '-NoProfile', '-Command', line] : [line];
      const options = { shell: !inPowerShell, env: { ...env, ...own, ...variables } };
      execFile(file, args, options, (error, out, err) => (error ? reject(error) : resolve(out + err))).stdin.end(input);
    });
  const take = () =>
    readdirSync(spool).map((name) => {
      const text = readFileSync(join(spool, name), 'utf8');
      rmSync(join(spool, name));
      return [name.split('.')[1], text];
    });
  return { spool, gate, hook, take };
}

test('the Windows hook saves its event byte for byte and in silence, from either shell', async ({ user }) => {
  const { spool, gate, hook, take } = makeLaunch(user);
  for (const inPowerShell of [false, true]) {
    expect(await hook('prompt', { inPowerShell })).toBe('');
    expect(take()).toEqual([['hook', payload]]);
  }
  expect(await hook('step')).toBe('');
  expect(take()).toEqual([]);

  writeFileSync(join(gate, 'instructions'), 'Keep the café.');
  expect(await hook('hook', { input: '{"hook_event_name":"PreCompact","trigger":"auto"}' })).toBe('Keep the café.');
  rmSync(spool, { recursive: true });
  expect(await hook('hook')).toBe('');
});

test("at a gate it prints the engine's answer, waits while held, and stops when no engine answers", async ({
  user,
}) => {
  const { gate, hook, take } = makeLaunch(user);
  writeFileSync(join(gate, 'prompt'), 'no engine');
  async function answered(...answers: string[]) {
    const printed = hook('prompt');
    const question = () => readdirSync(gate).find((name) => name.endsWith('.prompt'));
    await expect.poll(question).toBeDefined();
    const path = join(gate, question());
    expect(readFileSync(path, 'utf8')).toBe(payload);
    for (const answer of answers) {
      writeFileSync(join(gate, 'next'), answer);
      await expect(() => renameSync(join(gate, 'next'), path.replace(/prompt$/, 'answer'))).toPass();
      // A second hook's whole run gives a held one the time to see its answer.
      if (answer === 'hold') expect([await hook('step'), existsSync(path)]).toEqual(['', true]);
    }
    return [await printed, take().length];
  }
  expect(await answered('hold', '')).toEqual(['', 1]);
  expect(await answered('++résumé')).toEqual(['+résumé', 1]);
  expect(await answered('stop')).toEqual(['stop', 0]);
  expect(await answered()).toEqual(['no engine', 0]);
  expect(readdirSync(gate)).toEqual(['prompt']);
});

test("the user's status line gets the same input, in the shell that Claude Code would use", async ({ user }) => {
  const { hook, take } = makeLaunch(user);
  const inBash = { MSYSTEM: 'MINGW64', BELLOWS_STATUS_COMMAND: 'printf "%s " "a  b"; cat' };
  expect(await hook('status', { variables: inBash })).toBe(`a  b ${payload}`);
  expect(take()).toEqual([['status', payload]]);
  const inPowerShell = { BELLOWS_STATUS_COMMAND: '[Console]::Write("a  b " + [Console]::In.ReadToEnd())' };
  expect(await hook('status', { variables: inPowerShell, input: '{}' })).toBe('a  b {}');
});
