import { expandHome } from '../../machines/variable';
import type { Place } from '../adapter';
import { homeOf, pathsOf } from '../shared/records/paths';

/** In the launch's folder: what Qwen reads its input from, and the settings that it is given. */
export const INPUT_FILE = 'input.jsonl';
export const DEFAULTS_FILE = 'defaults.json';

function expand(place: Place, folder: string, ...names: string[]): string {
  const expanded = expandHome(folder, homeOf(place));
  return pathsOf(place).resolve(place.cwd, expanded, ...names);
}

/** A path in the CLI's config folder. */
export function qwenPath(place: Place, ...names: string[]): string {
  return expand(place, place.env.QWEN_HOME || '~/.qwen', ...names);
}

/** Of a conversation held in `cwd`. `runtimeFolder` is the setting that moves transcripts. */
export function transcriptPath(place: Place, runtimeFolder: string | undefined, cwd: string, id: string): string {
  const project = (place.machine.platform === 'win32' ? cwd.toLowerCase() : cwd).replace(/[^A-Za-z0-9]/g, '-');
  const base = place.env.QWEN_RUNTIME_DIR || runtimeFolder || qwenPath(place);
  return expand(place, base, 'projects', project, 'chats', `${id}.jsonl`);
}

/** Those held in the working folder. */
export async function storedConversations(
  place: Place,
  runtimeFolder: string | undefined,
): Promise<{ id: string; transcript: string }[]> {
  const pathOf = (id: string): string => transcriptPath(place, runtimeFolder, place.cwd, id);
  const names = await place.machine.list(pathsOf(place).dirname(pathOf('any')));
  const ids = names.flatMap((name) => /^([\w-]+)\.jsonl$/.exec(name)?.[1] ?? []);
  return ids.map((id) => ({ id, transcript: pathOf(id) }));
}

/** An administrator's settings: those that the user's override, and those that override the user's. */
export function systemPaths(place: Place): { defaults: string; overrides: string } {
  const { dirname, join } = pathsOf(place);
  const { machine, env } = place;
  const unix = machine.platform === 'darwin' ? '/Library/Application Support/QwenCode' : '/etc/qwen-code';
  const folder = machine.platform === 'win32' ? 'C:\\ProgramData\\qwen-code' : unix;
  const overrides = env.QWEN_CODE_SYSTEM_SETTINGS_PATH || join(folder, 'settings.json');
  return {
    defaults: env.QWEN_CODE_SYSTEM_DEFAULTS_PATH || join(dirname(overrides), 'system-defaults.json'),
    overrides,
  };
}
