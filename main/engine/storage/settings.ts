import { join } from 'node:path';
import JSON5 from 'json5';
import { z } from 'zod';
import { priceSchema } from '../../../app/protocol/usage';
import { messageOf, Refusal } from '../../../app/refusal';
import { definitions, type SettingKey, settingKey } from '../../../app/settings/definitions';
import { type Scope, type ScopedValues, sameScope } from '../../../app/settings/resolve';
import type { Price, PriceOverrides } from '../../../app/usage/prices';
import { type Kinds, kindName, kindsWith } from '../../agents/kinds';
import type { Host } from '../host';
import { Document, withEntry } from './document';
import { peek } from './peek';
import { type Report, storedText } from './stored-file';

const schema = z.looseObject({
  scopes: z
    .array(
      z.strictObject({
        agent: z.string().optional(),
        project: z.string().optional(),
        kind: z.string().trim().toLowerCase().optional(),
        values: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
      }),
    )
    .default([]),
  shortcuts: z.record(z.string(), z.string()).default({}),
  prices: z.record(z.string(), priceSchema).default({}),
  clis: z.record(z.string(), z.unknown()).default({}),
});

/** `settings.json`, which users may also edit. A bad value there is reported, ignored and left in the file. */
export class Settings {
  readonly #document: Document<z.infer<typeof schema>>;
  readonly #report: Report;
  #scopes: readonly ScopedValues[];
  #kinds: Kinds;

  constructor(host: Host, report: Report) {
    // People edit this one, and leave commas and comments in it.
    this.#document = new Document(host, 'settings', schema, report, JSON5.parse);
    this.#report = report;
    this.#scopes = this.#validScopes();
    this.#kinds = kindsWith(this.#document.value.clis, report);
    for (const name of Object.keys(this.#document.value)) {
      if (name !== 'version' && !Object.hasOwn(schema.shape, name))
        report(`"${name}" in settings.json is ignored. A setting goes in { "scopes": [{ "values": { … } }] }.`);
    }
  }

  get kinds(): Kinds {
    return this.#kinds;
  }

  get scopes(): readonly ScopedValues[] {
    return this.#scopes;
  }

  get shortcuts(): Readonly<Record<string, string>> {
    return this.#document.value.shortcuts;
  }

  get prices(): PriceOverrides {
    return this.#document.value.prices;
  }

  /** A null value removes it. */
  set(scope: Scope, name: string, value: string | null): void {
    const key = value === null ? settingKey(name) : check(scope, name, value);
    this.#document.update(({ scopes }) => {
      const old = scopes.filter((other) => sameScope(other, scope)).flatMap(({ values }) => Object.entries(values));
      const kept = old.filter(([other]) => other.trim().toLowerCase() !== key.toLowerCase());
      const entries = value === null ? kept : [...kept, [key, value.trim()]];
      const changed = entries.length > 0 ? [{ ...scope, values: Object.fromEntries(entries) }] : [];
      return { scopes: [...scopes.filter((other) => !sameScope(other, scope)), ...changed] };
    });
    this.#scopes = this.#validScopes();
  }

  setShortcut(command: string, keys: string | null): void {
    this.#document.update(({ shortcuts }) => ({ shortcuts: withEntry(shortcuts, command, keys) }));
  }

  setPrice(model: string, price: Price | null): void {
    this.#document.update(({ prices }) => ({ prices: withEntry(prices, model, price) }));
  }

  /** Even one that is ignored. */
  hasCli(kind: string): boolean {
    return Object.keys(this.#document.value.clis).some((name) => kindName(name) === kind);
  }

  setCli(kind: string, definition: object | null): void {
    this.#document.update(({ clis }) => {
      const others = Object.entries(clis).filter(([name]) => kindName(name) !== kind);
      return { clis: withEntry(Object.fromEntries(others), kind, definition) };
    });
    this.#kinds = kindsWith(this.#document.value.clis, this.#report);
  }

  /** One entry for each scope, which a person may have written twice. */
  #validScopes(): ScopedValues[] {
    const scopes = new Map<string, ScopedValues>();
    for (const { values, ...scope } of this.#document.value.scopes) {
      const valid = Object.entries(values).flatMap(([name, value]) => {
        try {
          return [[check(scope, name, String(value)), String(value)]];
        } catch (error) {
          this.#report(`A value in settings.json is ignored. ${messageOf(error)}`);
          return [];
        }
      });
      const key = JSON.stringify([scope.agent, scope.project, scope.kind]);
      scopes.set(key, { ...scope, values: { ...scopes.get(key)?.values, ...Object.fromEntries(valid) } });
    }
    return [...scopes.values()];
  }
}

/** The kinds that an engine would have. Needs none, and changes nothing. */
export function storedKinds(home: string, report: Report): Kinds {
  const path = join(home, 'settings.json');
  const text = storedText(path);
  try {
    return kindsWith(peek(path, text, schema, JSON5.parse).clis, report);
  } catch {
    report(`${path} is damaged, so your own CLIs are not listed.`);
    return kindsWith({}, report);
  }
}

function check({ agent, project, kind }: Scope, name: string, value: string): SettingKey {
  const key = settingKey(name);
  const { reach, parse } = definitions[key];
  if (agent && (project || kind)) throw new Refusal('Name an agent, or a project and a CLI, but not both.');
  if (reach === 'app' && (agent || project || kind)) throw new Refusal(`${key} is global. Set it without a scope.`);
  if (reach === 'project' && (agent || kind)) throw new Refusal(`${key} belongs to a project. Name it with --project.`);
  if (reach === 'kind' && !kind) throw new Refusal(`${key} belongs to one CLI. Name it with --kind.`);
  try {
    parse(value);
  } catch (error) {
    throw new Refusal(`${key}: ${messageOf(error)}`);
  }
  return key;
}
