import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { onOwnRuntime } from '../../main/engine/mcp/resolve';
import { questionOf, remembering } from '../../main/machines/remote/ssh-answers';
import { Askpass, askpassForm } from '../../main/machines/remote/ssh-askpass';
import { makeThrowawayHome, repository } from '../support/throwaway-home';

const PASSPHRASE = "Enter passphrase for key 'C:\\Users\\Zoë/.ssh/id_ed25519': ";
const PASSWORD = "me@far's password: ";

/** Each list is the questions of one login. The user's answers count up from 1, so a repeat is one from memory. */
async function answersTo(...logins: string[][]) {
  let typed = 0;
  const newLogin = remembering(async () => String(++typed));
  const answers = [];
  for (const prompts of logins) {
    const ask = newLogin();
    for (const prompt of prompts) answers.push(await ask(questionOf(prompt), new AbortController().signal));
  }
  return answers.join(' ');
}

test.each([PASSPHRASE, PASSWORD, '(me@far) Password: ', '(me@far) Password for me@far:'])(
  'later logins get the last answer to %s',
  async (prompt) => expect(await answersTo([prompt, prompt], [prompt], [prompt])).toBe('1 2 2 2'),
);

test.each([
  '(me@far) Verification code: ',
  '(me@far) One-time password: ',
  "(me@far) One-time password (OATH) for `me': ",
  '(me@far) Password & code: ',
  "Enter PIN for 'PIV': ",
  `(me@far) ${PASSPHRASE}`,
  `(me@far) ${PASSWORD}`,
])('every login asks %s', async (prompt) => expect(await answersTo([prompt], [prompt])).toBe('1 2'));

test("a host is not given another's password", async () => {
  const prompts = ["me@jump's password: ", PASSWORD];
  expect(await answersTo(prompts, prompts)).toBe('1 2 1 2');
});

test('a password that was refused the second time is not tried again', async () => {
  expect(await answersTo([PASSWORD], [PASSWORD, PASSWORD], [PASSWORD], [PASSWORD])).toBe('1 1 2 3 4');
});

test.each([
  ['OpenSSH_for_Windows_9.5p2, LibreSSL 3.8.2', 'line'],
  ['OpenSSH_for_Windows_8.6p1, LibreSSL 3.4.3', 'line'],
  ['OpenSSH_for_Windows_8.1p1, LibreSSL 3.0.2', null],
  ['OpenSSH_10.0p2, OpenSSL 3.2.4 11 Feb 2025', 'file'],
  ['OpenSSH_8.5p1, OpenSSL 1.1.1j  16 Feb 2021', 'file'],
  ['OpenSSH_8.4p1, OpenSSL 1.1.1h  22 Sep 2020', null],
  ['', null],
])('the askpass for "%s" is %s', (version, form) => expect(askpassForm(version)).toBe(form));

test("Microsoft's ssh is given a line with no shell and no path, in which the question can be no option", () => {
  const command = { file: '/Zoë/Bellows.exe', args: ['/Zoë/askpass.cjs'], env: { ELECTRON_RUN_AS_NODE: '1' } };
  const askpass = new Askpass({ form: 'line', starter: '', command }, '/unused');
  expect(askpass.attend({ file: 'ssh', args: [], env: {} }, null)).toMatchObject({
    cwd: '/Zoë',
    env: {
      SSH_ASKPASS: '".\\Bellows.exe" -e "require(process.env.BELLOWS_ASKPASS)" -- askpass',
      BELLOWS_ASKPASS: '/Zoë/askpass.cjs',
      ELECTRON_RUN_AS_NODE: '1',
    },
  });
});

describe.skipIf(process.platform === 'win32')('the askpass', () => {
  async function start(ask) {
    const { home, remove } = makeThrowawayHome();
    const remote = join(repository, 'resources', 'remote');
    const starter = readFileSync(join(remote, 'askpass.sh'), 'utf8');
    const askpass = new Askpass({ form: 'file', starter, command: onOwnRuntime(join(remote, 'askpass.cjs')) }, home);
    onTestFinished(() => {
      askpass.close();
      remove();
    });
    await askpass.listen();
    const { env } = askpass.attend({ file: 'ssh', args: [], env: {} }, ask);
    const run = (prompt: string, more = {}) => {
      let child: ReturnType<typeof execFile>;
      const ended = new Promise((resolve) => {
        child = execFile(env.SSH_ASKPASS, [prompt], { env: { ...env, ...more } }, (_error, printed) =>
          resolve([child.exitCode, printed]),
        );
      });
      return Object.assign(ended, { kill: () => child.kill() });
    };
    return { askpass, run };
  }

  test('carries any question and answer as text, and fails for a refusal or a stranger', async () => {
    const { run } = await start(async ({ prompt }) => (prompt === 'No' ? null : prompt));
    for (const text of ['--version', 'inspect', '"$(exit 1)" & %PATH% é\n日本', ''])
      expect(await run(text)).toEqual([0, `${text}\n`]);
    expect(await run('No')).toEqual([1, '']);
    expect(await run(PASSWORD, { BELLOWS_ASKPASS_LOGIN: 'made-up' })).toEqual([1, '']);
  });

  test('withdraws a notice that ssh ends, and a question whose connection ends', async () => {
    const open = new Set();
    const { askpass, run } = await start(({ kind }, withdrawn) => {
      open.add(kind);
      withdrawn.addEventListener('abort', () => open.delete(kind));
      return new Promise(() => undefined);
    });
    const showing = (...kinds: string[]) => expect.poll(() => open, { timeout: 50_000 }).toEqual(new Set(kinds));
    const notice = run('Confirm user presence', { SSH_ASKPASS_PROMPT: 'none' });
    const question = run(PASSWORD);
    await showing('notice', 'secret');
    notice.kill();
    await showing('secret');
    askpass.close();
    expect(await question).toEqual([1, '']);
    await showing();
  });
});
