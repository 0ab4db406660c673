import { MINUTE } from '../../app/quantities';
import { Refusal } from '../../app/refusal';
import type { Environment, Machine } from '../machines/machine';

/** A hook may run a test suite, and a first push may be slow. */
export const ASKED_TIMEOUT = 15 * MINUTE;
const UNASKED_TIMEOUT = 5 * MINUTE;
const COMPLAINT_CHARS = 600;

/** One working folder of a repository, and the user's own git. */
export interface Checkout {
  readonly machine: Machine;
  readonly file: string;
  readonly env: Environment;
  readonly root: string;
  /** The filters that the repository's own config defines, unless the user has approved them. */
  readonly unapprovedFilters: readonly string[];
}

export interface GitOptions {
  /** The exit codes that are answers. Any other is a refusal, in git's own words. */
  readonly accept?: readonly number[];
  /** The user asked for this very command, so it runs as in their terminal, hooks and all. */
  readonly asked?: boolean;
  readonly env?: Environment;
  readonly config?: Environment;
  readonly timeout?: number;
}

/** Every run of git goes through here. Unless `asked`, no program that the repository names can run. */
export async function git(
  checkout: Checkout,
  args: readonly string[],
  { accept = [0], asked = false, env, config, timeout = asked ? ASKED_TIMEOUT : UNASKED_TIMEOUT }: GitOptions = {},
): Promise<{ code: number; stdout: string }> {
  const { machine, file, root } = checkout;
  // A worktree lies deep in the data folder, where its files may pass the 260 characters of a Windows path.
  const longPaths = machine.platform === 'win32' && { 'core.longpaths': 'true' };
  const variables = {
    ...checkout.env,
    GIT_TERMINAL_PROMPT: '0',
    // Or else `status` would lock and rewrite the index, under the feet of the agent's own git.
    GIT_OPTIONAL_LOCKS: '0',
    ...(!asked && { GIT_ALLOW_PROTOCOL: 'none' }),
    ...configVariables(checkout.env, { ...longPaths, ...(!asked && disarming(checkout)), ...config }),
    ...env,
  };
  const command = { file, args, cwd: root, env: variables };
  const { code, stdout, stderr } = await machine.run(command, timeout);
  if (code !== null && accept.includes(code)) return { code, stdout };
  throw failure(`git ${args[0]}`, { code, stdout, stderr });
}

/** For a command that prints one value. Empty when it prints none. */
export async function gitValue(...call: Parameters<typeof git>): Promise<string> {
  return (await git(...call)).stdout.replace(/\r?\n$/, '');
}

/** For a command that ends each value with a NUL, as `-z` asks. */
export async function gitValues(...call: Parameters<typeof git>): Promise<string[]> {
  return (await git(...call)).stdout.split('\0').slice(0, -1);
}

/** A program's last words say most. */
export function failure(what: string, { code, stdout, stderr }: Awaited<ReturnType<Machine['run']>>): Refusal {
  if (code === null) return new Refusal(`${what} could not start, took too long or printed too much.`);
  const lines = (stderr.trim() || stdout).split(/[\r\n]+/).filter((line) => !line.startsWith('hint:'));
  const said = lines.join(' ').replace(/\s+/g, ' ').trim().slice(-COMPLAINT_CHARS);
  return new Refusal(`${what} failed${said ? `: ${said}` : ` with code ${code}.`}`);
}

function disarming({ unapprovedFilters }: Checkout): Environment {
  const filters = unapprovedFilters.flatMap((name) => [
    ...['clean', 'smudge', 'process'].map((step) => [`filter.${name}.${step}`, '']),
    [`filter.${name}.required`, 'false'],
  ]);
  return {
    'core.hooksPath': '/dev/null',
    'core.fsmonitor': '',
    'log.showSignature': 'false',
    ...Object.fromEntries(filters),
  };
}

/** Unlike `-c`, these take any key. They follow those that the user's shell sets. */
function configVariables(env: Environment, config: Environment): Environment {
  const first = Number(env.GIT_CONFIG_COUNT) || 0;
  const pairs = Object.entries(config).flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, value],
  ]);
  return { ...Object.fromEntries(pairs), GIT_CONFIG_COUNT: String(first + pairs.length / 2) };
}
