import { messageOf, Refusal } from '../../app/refusal';
import type { CliDefinition } from '../../app/settings/cli-definition';
import type { Adapter } from './adapter';
import { customAdapter, missingAdapter } from './custom';
import { type Recipe, readDefinition } from './custom/definition';
import { presets } from './custom/presets';
import { adapters, findAdapter } from './registry';

/** Every kind of agent: the registry's, the presets, and the user's own, which may take a preset's place. */
export interface Kinds {
  readonly all: readonly Adapter[];
  /** The user's own, by kind. */
  readonly definitions: Readonly<Record<string, CliDefinition>>;
  /** For a kind that the user names. Refuses with the choices. */
  find(kind: string): Adapter;
  /** For the kind of an agent that exists, whose definition may have gone. */
  of(kind: string): Adapter;
}

export function kindName(typed: string): string {
  return typed.trim().toLowerCase();
}

export function checkDefinition(name: string, written: unknown): Recipe {
  const taken = adapters.find(({ kind }) => kind === kindName(name));
  if (taken) throw new Refusal(`name: "${taken.kind}" is built in. Choose another name.`);
  return readDefinition(kindName(name), written);
}

/** `written` is what the settings hold. A bad definition is reported and left out. */
export function kindsWith(written: Readonly<Record<string, unknown>>, report: (problem: string) => void): Kinds {
  const recipes = Object.entries(written).flatMap(([name, definition]) => {
    try {
      return checkDefinition(name, definition);
    } catch (error) {
      report(`The CLI "${name}" in settings.json is ignored. ${messageOf(error)}`);
      return [];
    }
  });
  const byKind = new Map([...adapters, ...presets, ...recipes.map(customAdapter)].map((each) => [each.kind, each]));
  const all = [...byKind.values()];
  return {
    all,
    definitions: Object.fromEntries(recipes.map(({ kind, definition }) => [kind, definition])),
    find: (kind) => findAdapter(all, kind),
    of: (kind) => byKind.get(kind) ?? missingAdapter(kind),
  };
}
