import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { userInfo } from 'node:os';
import { withoutHost } from './host-variables';
import type { Environment } from './machine';

/** A profile that waits for input or the network must not keep every agent from starting. */
const PROFILE_TIMEOUT = 10_000;
/** What the shell says about itself. */
const SHELL_STATE = ['_', 'SHLVL', 'PWD', 'OLDPWD'];

/**
 * The variables of the user's interactive login shell, since an app started from the Dock or a launcher has a bare
 * `PATH`. If the shell gives none in time, the host's own.
 */
export async function loginEnvironment(platform: NodeJS.Platform, hostEnv: Environment): Promise<Environment> {
  const base = withoutHost(platform, hostEnv);
  if (platform === 'win32') return base;
  const shell = base.SHELL || userInfo().shell || '/bin/sh';
  const login = await readShell(shell, base);
  // Some system profiles replace PATH, which would hide a CLI that the terminal that started us can find.
  const folders = [login.PATH, base.PATH].flatMap((path) => path?.split(':') ?? []);
  const env = Object.entries({ SHELL: shell, ...base, ...login, PATH: [...new Set(folders)].join(':') });
  return Object.fromEntries(env.filter(([name]) => !SHELL_STATE.includes(name)));
}

function readShell(shell: string, env: Environment): Promise<Environment> {
  const mark = randomUUID();
  // The marks set the list apart from whatever the profile prints. Its own session keeps the shell off our terminal.
  const child = spawn(shell, ['-i', '-l', '-c', `echo ${mark}; /usr/bin/env -0; echo ${mark}`], {
    env,
    cwd: env.HOME,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: PROFILE_TIMEOUT,
    killSignal: 'SIGKILL',
  });
  return new Promise((resolve) => {
    let output = '';
    const finish = (entries: string[]): void => {
      // Something that the profile started may hold the pipe open for ever.
      child.stdout.destroy();
      resolve(Object.fromEntries(entries.filter(Boolean).map((entry) => entry.split(/=(.*)/s, 2))));
    };
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      output += text;
      const [, list, after] = output.split(`${mark}\n`);
      if (list !== undefined && after !== undefined) finish(list.split('\0'));
    });
    child.on('error', () => finish([])).on('close', () => finish([]));
    child.on('exit', (_code, signal) => signal && finish([]));
  });
}
