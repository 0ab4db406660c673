import { definitions, type SettingKey, type SettingValue } from './definitions';

/** Whom a setting is for. With no field it is global. `project` is the project's folder; `agent` is an id. */
export interface Scope {
  readonly agent?: string;
  readonly project?: string;
  readonly kind?: string;
}

/** Values as the user typed them. */
export type Values = Readonly<Partial<Record<SettingKey, string>>>;

export interface ScopedValues extends Scope {
  readonly values: Values;
}

/** What the user chose in the CLI's own config or environment, each with the name of that choice. */
export type CliChoices = Readonly<Partial<Record<SettingKey, { readonly text: string; readonly origin: string }>>>;

export interface Resolved<Value> {
  readonly value: Value;
  readonly text: string;
  readonly source: 'agent' | 'cli' | 'project' | 'kind' | 'global' | 'default';
  /** For `cli`: the variable or key that decided it, such as `DISABLE_AUTO_COMPACT`. */
  readonly origin?: string;
}

/** An agent as the subject of a setting. */
export function subjectOf({ id, project, kind }: { id: string; project: string; kind: string }): Scope {
  return { agent: id, project, kind };
}

export function sameScope(a: Scope, b: Scope): boolean {
  return a.agent === b.agent && a.project === b.project && a.kind === b.kind;
}

/** The value in force for `subject`: the agent's, the CLI's own, the project's, the kind's, global, then the default. */
export function resolveSetting<Key extends SettingKey>(
  key: Key,
  scopes: readonly ScopedValues[],
  subject: Scope = {},
  cli: CliChoices = {},
): Resolved<SettingValue<Key>> {
  const { agent, project, kind } = subject;
  const set = (source: Resolved<unknown>['source'], scope: Scope): Omit<Resolved<unknown>, 'value'> | undefined => {
    if (Object.values(scope).includes(undefined)) return undefined;
    const text = scopes.find((candidate) => sameScope(candidate, scope))?.values[key];
    return text === undefined ? undefined : { source, text };
  };
  const own = cli[key];
  const inherited =
    (own && { source: 'cli' as const, ...own }) ??
    set('project', { project, kind }) ??
    set('project', { project }) ??
    set('kind', { kind }) ??
    set('global', {});
  const inherits = agent === undefined || definitions[key].reach !== 'new-agent';
  const found = set('agent', { agent }) ??
    (inherits ? inherited : undefined) ?? { source: 'default' as const, text: definitions[key].default };
  return { ...found, value: definitions[key].parse(found.text) as SettingValue<Key> };
}
