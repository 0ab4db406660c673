import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, type Page } from '@playwright/test';
import { LocalMachine } from '../../main/machines/local';
import { endProcessTree } from '../../main/machines/process-tree';
import { spawnable } from '../../main/machines/spawnable';
import { doMainJob } from '../e2e/main-job';
import { startClaude } from '../support/claude';
import { test as withDesktop } from '../support/desktop-app';
import { hasSsh, startSshServer } from '../support/ssh-server';

const WINDOWS_NEEDS = ['SystemRoot', 'SystemDrive', 'ComSpec', 'PATH', 'PATHEXT', 'PSModulePath', 'ProgramFiles'];
export const NEEDS_POSIX = "The pinned CLIs' throwaway home needs a POSIX login shell.";

/** Someone with a new home and a screen, who has never seen the checkout. */
export interface User {
  home: string;
  project: string;
  env: Record<string, string>;
  /** Runs a program to its end, and returns what it printed. */
  run(file: string, ...args: string[]): Promise<string>;
  /** Starts a program that runs until the test ends, and returns the first line of its output that matches. */
  start(file: string, args: string[], ready: RegExp): Promise<string>;
}

export const test = withDesktop.extend<{ user: User }>({
  async user({ home: { home, project, env: posix }, found }, use) {
    // A package that cannot be tried has not passed.
    if (found instanceof Error) throw found;
    const env = { ...(process.platform === 'win32' ? windowsVariables(posix) : posix), ...found.env };
    if (process.platform === 'darwin') makeKeychain(env);
    const started: ChildProcess[] = [];
    await use({
      home,
      project,
      env,
      async run(file, ...args) {
        const { code, stdout, stderr } = await new LocalMachine(env).run({ file, args, env, cwd: project }, 120_000);
        expect(code, stderr).toBe(0);
        return stdout;
      },
      start(file, args, ready) {
        const command = spawnable(process.platform, { file, args, env, cwd: project });
        const child = spawn(command.file, command.args, command.options);
        started.push(child);
        const lines: string[] = [];
        return new Promise((resolve, reject) => {
          for (const output of [child.stdout, child.stderr])
            createInterface(output).on('line', (line) => (ready.test(line) ? resolve(line) : lines.push(line)));
          child.on('error', reject).on('close', () => reject(new Error(`${file} ended: ${lines.join('\n')}`)));
        });
      },
    });
    for (const { pid, exitCode } of started) if (pid && exitCode === null) await endProcessTree(pid);
  },
});

/** In a home with none, macOS stops the app with a dialog. */
function makeKeychain(env: Record<string, string>) {
  for (const folder of ['Keychains', 'Preferences']) mkdirSync(join(env.HOME, 'Library', folder), { recursive: true });
  const keychain = join(env.HOME, 'Library', 'Keychains', 'test.keychain-db');
  execFileSync('security', ['create-keychain', '-p', 'made-up', keychain], { env });
  execFileSync('security', ['default-keychain', '-s', keychain], { env });
}

function windowsVariables({ HOME, TMPDIR, BELLOWS_HOME }: Record<string, string>) {
  return {
    ...Object.fromEntries(WINDOWS_NEEDS.map((name) => [name, process.env[name] ?? ''])),
    USERPROFILE: HOME,
    LOCALAPPDATA: join(HOME, 'AppData', 'Local'),
    TEMP: TMPDIR,
    BELLOWS_HOME,
  };
}

/** The program through which ssh asks, started for the engine and then for the command itself. */
export async function answerSsh({ home, run }: User, command: string) {
  if (!hasSsh) return;
  const { config, close } = await startSshServer(home);
  const typing = (lines: string, ...args: string[]) =>
    run('/bin/sh', '-c', 'printf "$0" | "$@"', lines, command, ...args);
  try {
    await typing('yes\nopen sesame\n', 'machine', 'add', 'far', '--ssh', 'new', '--ssh-config', config);
    expect(await typing('open sesame\n', 'doctor', '--machine', 'far')).toContain('tmux');
    await run(command, 'machine', 'rm', 'far');
  } finally {
    close();
  }
}

/** The main job in `page`, then the parts that run from files of their own: the MCP server, the usage worker and askpass. */
export async function useEveryPart(page: Page, user: User, command: string) {
  const { home, project, run } = user;
  const claude = await startClaude(home, [project]);
  try {
    await doMainJob(page, claude, project, 'first');

    const variables = Object.entries(claude.env).flatMap((pair) => ['--env', pair.join('=')]);
    const args = [...claude.args, '--allowedTools', 'mcp__bellows'];
    await run(command, 'new', 'claude', '--name', 'lead', '--mcp', 'bellows', ...variables, '--', ...args);
    claude.script.main.push({ mcp: { server: 'bellows', tool: 'list_agents' } }, { text: 'Two.' });
    await run(command, 'send', 'lead', 'Who is here?');
    await run(command, 'wait', 'lead', '--state', 'idle');
    const { body } = claude.requests.findLast(({ kind }) => kind === 'main');
    expect(body).toMatch(/tool_result.*\\"name\\": ?\\"first\\"/);

    const { totals } = JSON.parse(await run(command, 'usage', '--json'));
    expect(totals.input + totals.cacheWrite + totals.cacheRead).toBeGreaterThan(290_000);
    await answerSsh(user, command);
  } finally {
    await claude.close();
  }
}
