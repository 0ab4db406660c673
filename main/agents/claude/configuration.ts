import { z } from 'zod';
import { Refusal } from '../../../app/refusal';
import { parseJson } from '../../machines/json-lines';
import type { Environment } from '../../machines/machine';
import type { Place } from '../adapter';
import { lenient } from '../shared/records/lenient';
import { pathsOf } from '../shared/records/paths';
import { findOption } from './arguments';
import { configPath, managedFolder, statePath } from './locations';

const settingsSchema = z.looseObject({
  env: lenient(z.record(z.string(), z.coerce.string())),
  hooks: lenient(z.record(z.string(), z.unknown())),
  statusLine: lenient(z.looseObject({ command: lenient(z.string()) })),
  disableAllHooks: lenient(z.boolean()),
  allowManagedHooksOnly: lenient(z.boolean()),
  autoCompactEnabled: lenient(z.boolean()),
  autoCompactWindow: lenient(z.union([z.number(), z.string()])),
  idleCompaction: lenient(z.boolean()),
});
export type Settings = z.infer<typeof settingsSchema>;

/** The user's own set-up of the CLI, as one launch will meet it. */
export interface Configuration {
  /** Every layer, merged. */
  readonly settings: Settings;
  /** What the user passed with `--settings`. */
  readonly passed: Settings;
  /** The organisation's, which nothing that we inject can override. */
  readonly managed: Settings;
  /** The launch's variables, overridden by the `env` of the settings as the CLI does. */
  readonly env: Environment;
}

export async function readConfiguration(place: Place, args: readonly string[]): Promise<Configuration> {
  const [state, layers, passed, managedLayers] = await Promise.all([
    readLayer(place, statePath(place)),
    Promise.all(layerPaths(place, args).map((path) => readLayer(place, path))),
    readPassed(place, findOption(args, '--settings')?.value),
    readManaged(place),
  ]);
  const managed = merge(managedLayers);
  const settings = merge([{ autoCompactEnabled: state.autoCompactEnabled }, ...layers, passed, managed]);
  return { settings, passed, managed, env: { ...place.env, ...settings.env } };
}

/** Whether a variable is on, as the CLI reads it. */
export function isOn(value: string | undefined): boolean {
  return /^(1|true|yes|on)$/i.test(value?.trim() ?? '');
}

/** Weakest first. */
function layerPaths(place: Place, args: readonly string[]): string[] {
  if (findOption(args, '--restricted')) return [];
  const sources = findOption(args, '--setting-sources')?.value?.split(',');
  const paths = {
    user: configPath(place, 'settings.json'),
    project: pathsOf(place).join(place.cwd, '.claude', 'settings.json'),
    local: pathsOf(place).join(place.cwd, '.claude', 'settings.local.json'),
  };
  return Object.entries(paths)
    .filter(([source]) => sources?.some((wanted) => wanted.trim() === source) ?? true)
    .map(([, path]) => path);
}

function parseSettings(text: string | null): Settings | undefined {
  // Trimming also takes off a byte order mark.
  return settingsSchema.safeParse(parseJson(text?.trim() ?? '')).data;
}

/** A damaged layer counts for nothing, and the CLI itself tells the user of it. */
async function readLayer({ machine }: Place, path: string): Promise<Settings> {
  return parseSettings(await machine.readText(path)) ?? {};
}

async function readManaged(place: Place): Promise<Settings[]> {
  const { join } = pathsOf(place);
  const dropIns = join(managedFolder(place), 'managed-settings.d');
  const names = (await place.machine.list(dropIns)).filter((name) => name.endsWith('.json')).sort();
  const paths = [join(managedFolder(place), 'managed-settings.json'), ...names.map((name) => join(dropIns, name))];
  return Promise.all(paths.map((path) => readLayer(place, path)));
}

async function readPassed(place: Place, value: string | undefined): Promise<Settings> {
  if (value === undefined) return {};
  const path = value.trim().startsWith('{') ? null : pathsOf(place).resolve(place.cwd, value);
  const text = path === null ? value : await place.machine.readText(path);
  if (text === null) throw new Refusal(`The --settings file ${path} does not exist. Correct the path or remove it.`);
  const settings = parseSettings(text);
  if (settings) return settings;
  throw new Refusal(`${path ?? 'The value of --settings'} is not a JSON object. Correct it, or remove --settings.`);
}

function merge(layers: readonly Settings[]): Settings {
  return layers.reduce(overlay, {});
}

function overlay(below: Settings, above: Settings): Settings {
  return {
    ...below,
    ...Object.fromEntries(Object.entries(above).filter(([, value]) => value !== undefined)),
    env: { ...below.env, ...above.env },
    statusLine: above.statusLine ? { ...below.statusLine, ...above.statusLine } : below.statusLine,
  };
}
