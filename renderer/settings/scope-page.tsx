import type { ReactNode } from 'react';
import { definitions, type SettingKey, settingKeys } from '../../app/settings/definitions';
import { resolveSetting, type Scope, sameScope } from '../../app/settings/resolve';
import { kindOf, useWorkspace } from '../engine/workspace';
import { SettingRow } from './setting-row';

const SECTIONS: Readonly<Record<string, string>> = {
  compaction: 'Compaction',
  notify: 'Notifications',
  arguments: 'Launch',
};
const sectionOf = (key: SettingKey): string => SECTIONS[key.split('.')[0] ?? ''] ?? 'Window';

function introduce({ agent, project, kind }: Scope): string {
  if (agent) return 'For this agent alone. These outrank every other setting.';
  if (project) return "For this project's agents, unless an agent or its CLI's own config says otherwise.";
  if (kind) return 'For every agent of this CLI, unless its project or the agent says otherwise.';
  return 'For all agents. A CLI, a project or one agent can differ: choose it on the left.';
}

/** The settings that can be made at one scope, generated from their definitions. */
export function ScopePage({ scope }: { scope: Scope }): ReactNode {
  const view = useWorkspace();
  const agent = scope.agent === undefined ? undefined : view.agents[scope.agent];
  const subject = agent ? { agent: agent.id, project: agent.project, kind: agent.kind } : scope;
  const compacts = kindOf(view, subject.kind)?.capabilities.compaction !== false;

  const row = (key: SettingKey, at: Scope, label: string = definitions[key].label): ReactNode => (
    <SettingRow
      key={label}
      setting={key}
      label={label}
      scope={at}
      own={view.settings.find((values) => sameScope(values, at))?.values[key]}
      inForce={resolveSetting(key, view.settings, { ...subject, ...at }, agent?.cliChoices)}
    />
  );
  const rows = (key: SettingKey): ReactNode[] => {
    switch (definitions[key].reach) {
      case 'app':
        return sameScope(scope, {}) ? [row(key, scope)] : [];
      case 'agent':
        return compacts || !key.startsWith('compaction.') ? [row(key, scope)] : [];
      case 'kind':
        if (scope.project)
          return view.kinds.map(({ kind, title }) =>
            row(key, { ...scope, kind }, `${definitions[key].label} for ${title}`),
          );
        return scope.kind ? [row(key, scope)] : [];
    }
  };

  return (
    <>
      <p className="note">{introduce(scope)}</p>
      {[...new Set(settingKeys.map(sectionOf))].map((section) => {
        const content = settingKeys.filter((key) => sectionOf(key) === section).flatMap(rows);
        return (
          content.length > 0 && (
            <section key={section}>
              <h3 className="heading">{section}</h3>
              {content}
            </section>
          )
        );
      })}
    </>
  );
}
