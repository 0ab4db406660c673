import JSON5 from 'json5';
import { z } from 'zod';
import { messageOf, Refusal } from '../../../app/refusal';
import type { CliChoices } from '../../../app/settings/resolve';
import { homeFolder } from '../../machines/variable';
import type { Place } from '../adapter';
import { pathsOf } from '../shared/records/paths';

const settings = z.object({ compaction: z.object({ auto: z.boolean() }) });
const plugin = z.union([z.string(), z.tuple([z.string()], z.unknown())]);
const withPlugins = z.looseObject({ plugin: z.array(plugin).default([]) });

/** OpenCode and its fork name their variables after their commands. */
export function variableName(kind: string, name: string): string {
  return `${kind.toUpperCase()}_${name}`;
}

export function isOn({ env }: Place, name: string): boolean {
  return /^(1|true)$/i.test(env[name] ?? '');
}

/** The CLI follows XDG on every platform. */
function baseFolder(place: Place, variable: string, ...usual: string[]): string {
  const { join, resolve } = pathsOf(place);
  return resolve(place.cwd, place.env[variable] || join(homeFolder(place.machine.platform, place.env) ?? '', ...usual));
}

export function dataHome(place: Place): string {
  return baseFolder(place, 'XDG_DATA_HOME', '.local', 'share');
}

export function configFolder(kind: string, place: Place): string {
  return pathsOf(place).join(baseFolder(place, 'XDG_CONFIG_HOME', '.config'), kind);
}

export async function choices(kind: string, place: Place): Promise<CliChoices> {
  const off = (origin: string): CliChoices => ({ 'compaction.auto': { text: 'off', origin } });
  const disabled = variableName(kind, 'DISABLE_AUTOCOMPACT');
  if (isOn(place, disabled)) return off(disabled);
  const files = await Promise.all(configFiles(kind, place).map((path) => place.machine.readText(path)));
  const said = [...files, place.env[variableName(kind, 'CONFIG_CONTENT')]].flatMap((text) => {
    try {
      return settings.parse(JSON5.parse(text ?? '')).compaction.auto;
    } catch {
      return [];
    }
  });
  return said.at(-1) === false ? off('compaction.auto') : {};
}

/** Each overrides those before it. */
function configFiles(kind: string, place: Place): string[] {
  const { join, dirname, resolve } = pathsOf(place);
  const downTo = (folder: string): string[] => [...(dirname(folder) === folder ? [] : downTo(dirname(folder))), folder];
  const filesIn = (folder: string): string[] =>
    [...new Set(['opencode', kind])].flatMap((name) => [join(folder, `${name}.json`), join(folder, `${name}.jsonc`)]);
  const named = (name: string): string[] => {
    const path = place.env[variableName(kind, name)];
    return path ? [resolve(place.cwd, path)] : [];
  };
  const project = isOn(place, variableName(kind, 'DISABLE_PROJECT_CONFIG')) ? [] : downTo(place.cwd);
  return [
    ...filesIn(configFolder(kind, place)),
    ...named('CONFIG'),
    ...[...project, ...project.map((folder) => join(folder, `.${kind}`)), ...named('CONFIG_DIR')].flatMap(filesIn),
  ];
}

/** The CLI takes one extra file of interface settings, so ours must hold whatever the user's own did. */
export async function interfaceSettingsWith(ours: string, variable: string, place: Place): Promise<object> {
  const { resolve, dirname } = pathsOf(place);
  const path = resolve(place.cwd, place.env[variable] ?? '');
  const text = place.env[variable] ? await place.machine.readText(path) : null;
  const own = readOwn(text, `${variable} names ${path}, which`);
  const located = (name: string): string => (name.startsWith('.') ? resolve(dirname(path), name) : name);
  const plugins = own.plugin.map((each) =>
    typeof each === 'string' ? located(each) : [located(each[0]), ...each.slice(1)],
  );
  return { ...own, plugin: [...plugins, ours] };
}

/** The same for the one config that it takes in a variable. */
export function inlineConfigWith(ours: string, variable: string, { env }: Place): object {
  const own = readOwn(env[variable], variable);
  return { ...own, plugin: [...own.plugin, ours] };
}

function readOwn(text: string | null | undefined, source: string): z.infer<typeof withPlugins> {
  try {
    return withPlugins.parse(JSON5.parse(text?.trim() || '{}'));
  } catch (error) {
    throw new Refusal(`${source} cannot be read: ${messageOf(error)}`);
  }
}
