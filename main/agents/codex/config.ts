import { Refusal } from '../../../app/refusal';
import { definitions } from '../../../app/settings/definitions';
import type { CliChoices } from '../../../app/settings/resolve';
import { dirname, join, resolve } from '../../machines/paths';
import type { Place } from '../adapter';
import type { Argument } from '../shared/launch/group-arguments';
import { inConfigFolder } from '../shared/records/paths';
import { parseToml } from '../shared/records/toml';
import { type CommandLine, lastValue, parseArguments } from './arguments';

export const LIMIT_KEY = 'model_auto_compact_token_limit';
/** Unless it is `total`, the limit counts growth since the last compaction and is no context size. */
export const LIMIT_SCOPE_KEY = 'model_auto_compact_token_limit_scope';

const SYSTEM_CONFIG = '/etc/codex/config.toml';

/** Gives the value in force for a path of keys. */
export type Config = (...path: string[]) => unknown;

export const codexHome = inConfigFolder('CODEX_HOME', '.codex');

/** The user's config, layered as Codex layers it: arguments, project, profile, their own file, the system's. */
export async function readConfig(place: Place, line: CommandLine): Promise<Config> {
  const read = (paths: readonly string[]): Promise<unknown[]> =>
    Promise.all(paths.map(async (path) => parseToml((await place.machine.readText(path)) ?? '')));
  const home = codexHome(place);
  const profile = lastValue(line, '--profile');
  const own = await read([
    ...(profile === undefined ? [] : [join(home, `${profile}.config.toml`)]),
    join(home, 'config.toml'),
    ...(place.machine.platform === 'win32' ? [] : [SYSTEM_CONFIG]),
  ]);
  // A folder that is neither trusted nor untrusted counts, since Codex asks for trust before it starts there.
  const folders = await projectFolders(place, resolve(place.cwd, lastValue(line, '--cd') ?? '.'));
  const trust = folders.map((folder) => layered(own)('projects', folder, 'trust_level')).find(Boolean);
  const projects = trust === 'untrusted' ? [] : folders.map((folder) => join(folder, '.codex'));
  const project = await read(projects.filter((folder) => folder !== home).map((folder) => join(folder, 'config.toml')));
  return layered([...argumentLayers(line), ...project, ...own]);
}

/** What the arguments alone set. */
export function argumentConfig(line: CommandLine): Config {
  return layered(argumentLayers(line));
}

export async function readChoices(place: Place, args: readonly string[]): Promise<CliChoices> {
  const config = await readConfig(place, parseArguments(args));
  const limit = config(LIMIT_KEY);
  if (typeof limit !== 'number') return {};
  // A limit that no threshold can stand for is left to Codex alone.
  const usable = (config(LIMIT_SCOPE_KEY) ?? 'total') === 'total' && isThreshold(String(limit));
  return { 'compaction.threshold': { text: usable ? String(limit) : 'off', origin: LIMIT_KEY } };
}

function isThreshold(text: string): boolean {
  try {
    definitions['compaction.threshold'].parse(text);
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** From `cwd` up to the root of its repository; outside one, `cwd` alone. */
async function projectFolders({ machine }: Place, cwd: string): Promise<string[]> {
  const folders: string[] = [];
  for (let folder = cwd; folder !== folders.at(-1); folder = dirname(folder)) {
    folders.push(folder);
    if (await machine.stat(join(folder, '.git'))) return folders;
  }
  return [cwd];
}

function argumentLayers({ args }: CommandLine): unknown[] {
  return args.map(argumentLayer).reverse();
}

function argumentLayer({ option, value = '' }: Argument): unknown {
  if (option === '--enable' || option === '--disable') return { features: { [value]: option === '--enable' } };
  if (option !== '--config') return undefined;
  // Codex takes a value that is not TOML as a string.
  const [key, text = ''] = value.split(/=(.*)/s);
  return parseToml(value) ?? parseToml(`${key}=${JSON.stringify(text.trim())}`);
}

function layered(layers: readonly unknown[]): Config {
  const at = (table: unknown, key: string): unknown => (table as Record<string, unknown> | undefined)?.[key];
  return (...path) => layers.map((layer) => path.reduce(at, layer)).find((value) => value !== undefined);
}
