import type { KindView } from '../../app/protocol/views';
import { definitions, type SettingKey, settingKeys } from '../../app/settings/definitions';
import { type Scope, sameScope } from '../../app/settings/resolve';

/** One row of a settings page. */
export interface Entry {
  readonly key: SettingKey;
  readonly scope: Scope;
  readonly label: string;
}

/** By the first word of a setting's key. Any other is the window's. */
const SECTIONS: Readonly<Record<string, string>> = {
  compaction: 'Compaction',
  budget: 'Budgets',
  worktree: 'Git',
  git: 'Git',
  mcp: 'MCP',
  tasks: 'Tasks',
  chat: 'Chat',
  notify: 'Notifications',
  account: 'Launch',
  arguments: 'Launch',
};
const familyOf = (key: SettingKey): string => key.split('.')[0] ?? key;
const sectionOf = (key: SettingKey): string => SECTIONS[familyOf(key)] ?? 'Window';
const ORDER = [...new Set(Object.values(SECTIONS)), 'Window'];

function meansSomethingTo({ capabilities }: KindView, key: SettingKey): boolean {
  const family = familyOf(key);
  if (family === 'mcp') return capabilities.mcp === true;
  if (family === 'chat') return capabilities.chat === true;
  if (family === 'account' && capabilities.chat) return false;
  if (key === 'notify.bell') return !capabilities.state;
  if (key === 'compaction.notice' || key === 'compaction.hourCache') return capabilities.compaction;
  if (family === 'compaction') return capabilities.compaction || capabilities.offers !== undefined;
  return family === 'budget' || family === 'account' ? capabilities.spend : true;
}

function entriesOf(key: SettingKey, scope: Scope, kinds: readonly KindView[]): Entry[] {
  const { reach, label } = definitions[key];
  const concerned = kinds.filter((kind) => meansSomethingTo(kind, key));
  // Those for browsers have a page of their own.
  if (concerned.length === 0 || familyOf(key) === 'browser') return [];
  const entry = (suffix = '', at = scope): Entry[] => [{ key, scope: at, label: label + suffix }];
  const global = sameScope(scope, {});
  switch (reach) {
    case 'agent':
      return entry();
    case 'new-agent':
      return entry(scope.agent ? '' : ' for new agents');
    case 'project':
      if (global) return entry(' for each project');
      return scope.project ? entry() : [];
    case 'kind':
      if (scope.project) return concerned.flatMap(({ kind, title }) => entry(` for ${title}`, { ...scope, kind }));
      return scope.kind ? entry() : [];
    case 'app':
      return global ? entry() : [];
  }
}

/** What can be set at `scope`, by section. `kinds` are the CLIs that the scope covers. */
export function sectionsAt(scope: Scope, kinds: readonly KindView[]): Map<string, Entry[]> {
  const sections = new Map<string, Entry[]>();
  for (const entry of settingKeys.flatMap((key) => entriesOf(key, scope, kinds))) {
    const section = sectionOf(entry.key);
    sections.set(section, [...(sections.get(section) ?? []), entry]);
  }
  return new Map([...sections].sort(([a], [b]) => ORDER.indexOf(a) - ORDER.indexOf(b)));
}
