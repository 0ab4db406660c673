import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { userInfo } from 'node:os';
import { withoutHost } from './host-variables';
import type { Environment } from './machine';

/** A profile that waits for input or the network must not keep every agent from starting. */
export const PROFILE_TIMEOUT = 10_000;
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
  return { SHELL: shell, ...withLogin(base, await readShell(shell, base)) };
}

export function withLogin(base: Environment, login: Environment): Environment {
  // Some system profiles replace PATH, which would hide a CLI that the terminal that started us can find.
  const folders = [login.PATH, base.PATH].flatMap((path) => path?.split(':') ?? []);
  const env = Object.entries({ ...base, ...login, PATH: [...new Set(folders)].join(':') });
  return Object.fromEntries(env.filter(([name]) => !SHELL_STATE.includes(name)));
}

/** How to have a shell list its variables, and how to find them in its output once it has. */
export function loginArguments(): { args: string[]; variablesIn(output: string): Environment | null } {
  // The marks set the list apart from whatever the profile prints.
  const mark = randomUUID();
  return {
    args: ['-i', '-l', '-c', `echo ${mark}; /usr/bin/env -0; echo ${mark}`],
    variablesIn(output) {
      const [, list, after] = output.split(`${mark}\n`);
      return list !== undefined && after !== undefined ? parseVariables(list) : null;
    },
  };
}

/** Reads what `env -0` prints. */
export function parseVariables(list: string): Environment {
  const entries = list.split('\0').filter(Boolean);
  return Object.fromEntries(entries.map((entry) => entry.split(/=(.*)/s, 2)));
}

function readShell(shell: string, env: Environment): Promise<Environment> {
  const { args, variablesIn } = loginArguments();
  // Its own session keeps the shell off our terminal.
  const child = spawn(shell, args, {
    env,
    cwd: env.HOME,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: PROFILE_TIMEOUT,
    killSignal: 'SIGKILL',
  });
  return new Promise((resolve) => {
    let output = '';
    const finish = (variables: Environment): void => {
      // Something that the profile started may hold the pipe open for ever.
      child.stdout.destroy();
      resolve(variables);
    };
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      output += text;
      const variables = variablesIn(output);
      if (variables) finish(variables);
    });
    child.on('error', () => finish({})).on('close', () => finish({}));
    child.on('exit', (_code, signal) => signal && finish({}));
  });
}
