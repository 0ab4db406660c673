import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { AgentView } from '../../app/protocol/views';

type Env = Record<string, string>;

/** The built command line: `npm run build:cli` makes it. */
export const BELLOWS = join(__dirname, '../../dist/cli/bellows.js');

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Runs `bellows ...args` to its end, with nothing inherited. */
export function runBellows(env: Env, args: string[], options: { input?: string; cwd?: string } = {}): Promise<Outcome> {
  return new Promise((resolve) => {
    const settings = { env, cwd: options.cwd, maxBuffer: Number.POSITIVE_INFINITY };
    const child = execFile(process.execPath, [BELLOWS, ...args], settings, (_error, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
    child.stdin?.end(options.input);
  });
}

export interface CommandLine {
  /** Runs a command and returns what it printed. Rejects with its error line when it fails. */
  bellows(...args: string[]): Promise<string>;
  agents(): Promise<AgentView[]>;
}

export function commandLine(env: Env): CommandLine {
  async function bellows(...args: string[]) {
    const { code, stdout, stderr } = await runBellows(env, args);
    if (code !== 0) throw new Error(stderr.trim());
    return stdout;
  }
  return { bellows, agents: async () => JSON.parse(await bellows('ls', '--json')) };
}

/** Signals a child, unless it has ended, and returns its exit code once it has. */
export async function endProcess(child: ChildProcess, signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
  if (child.exitCode === null && child.signalCode === null) {
    child.kill(signal);
    await once(child, 'exit');
  }
  return child.exitCode;
}

export interface ServedApp extends CommandLine {
  /** For a browser, token included. */
  url: string;
  process: ChildProcess;
  stderr(): string;
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/** Starts the built `bellows serve` with exactly `env`, whose HOME or BELLOWS_HOME decides the data folder. */
export async function serveApp(env: Env, args = ['serve', '--port', '0']): Promise<ServedApp> {
  const child = spawn(process.execPath, [BELLOWS, ...args], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  let stderr = '';
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
  });
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).once('line', resolve);
    child.once('close', () => reject(new Error(`bellows printed no address: ${stderr}`)));
  });
  return {
    ...commandLine(env),
    url,
    process: child,
    stderr: () => stderr,
    stop: (signal) => endProcess(child, signal),
  };
}
