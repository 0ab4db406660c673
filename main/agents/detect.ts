import { z } from 'zod';
import type { InstalledKind, KindView } from '../../app/protocol/views';
import { Refusal } from '../../app/refusal';
import { parseJson } from '../machines/json-lines';
import type { Machine } from '../machines/machine';
import { join } from '../machines/paths';
import { pathOf } from '../machines/wording';
import type { Adapter, Place } from './adapter';
import { supportOf } from './support';

const VERSION_TIMEOUT = 15_000;
const VERSION = /\d+\.\d+\.\d+/;
const manifest = z.object({ version: z.string() });

/** By executable and its date, so that thirty launches ask once and an upgrade is noticed. */
const versions = new WeakMap<Machine, Map<string, Promise<string | null>>>();

export interface Installation {
  readonly file: string;
  readonly version: string | null;
}

const BUILT_IN: Installation = { file: 'Part of Bellows', version: 'built in' };

export function kindView({ kind, title, capabilities, brakes }: Adapter): KindView {
  return { kind, title, capabilities, addsContext: brakes?.addContext !== undefined };
}

/** Starts nothing but `--version`, and that only for a built-in adapter's CLI that npm did not install. */
export async function detectKinds(
  machine: Machine,
  adapters: readonly Adapter[],
  withVersions = true,
): Promise<InstalledKind[]> {
  const place = { machine, env: await machine.environment(), cwd: '' };
  return Promise.all(
    adapters.map(async (adapter) => {
      const about = { ...kindView(adapter), installHint: adapter.installHint, support: supportOf(adapter) };
      if (adapter.chat) return { ...about, path: BUILT_IN.file, version: BUILT_IN.version };
      const path = await machine.which(commandOf(adapter, place, []), place.env);
      const asked = path !== null && withVersions && !adapter.command;
      const version = asked ? ((await packageVersion(machine, path)) ?? (await versionOf(adapter, place, path))) : null;
      return { ...about, path, version };
    }),
  );
}

/** Finds the program to launch, or says how to get it. */
export async function findInstallation(adapter: Adapter, place: Place, args: readonly string[]): Promise<Installation> {
  if (adapter.chat) return BUILT_IN;
  const command = commandOf(adapter, place, args);
  const file = await place.machine.which(command, place.env);
  if (!file)
    throw new Refusal(`The command "${command}" was not found on ${pathOf(place.machine)}. ${remedy(adapter)}`);
  return { file, version: await versionOf(adapter, place, file) };
}

async function packageVersion(machine: Machine, file: string): Promise<string | null> {
  const folder = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec((await machine.realPath(file)) ?? '')?.[0];
  const text = folder && (await machine.readText(join(folder, 'package.json')));
  return VERSION.exec(manifest.safeParse(parseJson(text ?? '')).data?.version ?? '')?.[0] ?? null;
}

function remedy({ origin, title, installHint }: Adapter): string {
  return origin === 'user' || origin === 'terminal' ? installHint : `Install ${title}: ${installHint}`;
}

function commandOf(adapter: Adapter, place: Place, args: readonly string[]): string {
  return adapter.command?.(place, args) ?? adapter.kind;
}

async function versionOf(adapter: Adapter, { machine, env }: Place, file: string): Promise<string | null> {
  if (adapter.command) return null;
  const known = versions.get(machine) ?? new Map<string, Promise<string | null>>();
  versions.set(machine, known);
  const key = `${await machine.realPath(file)} ${(await machine.stat(file))?.modifiedAt}`;
  const ask = async (): Promise<string | null> => {
    const { stdout } = await machine.run({ file, args: ['--version'], env }, VERSION_TIMEOUT);
    const version = VERSION.exec(stdout)?.[0] ?? null;
    if (version === null) known.delete(key);
    return version;
  };
  const version = known.get(key) ?? ask();
  known.set(key, version);
  return version;
}
