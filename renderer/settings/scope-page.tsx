import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import type { KindView } from '../../app/protocol/views';
import { resolveSetting, type Scope, sameScope, subjectOf } from '../../app/settings/resolve';
import { KeySetting } from '../chat/key-setting';
import { useWorkspace } from '../engine/workspace';
import { ScopeSwitches } from '../mcp/scope-switches';
import { sectionsAt } from './sections';
import { SettingRow } from './setting-row';

interface Props {
  readonly scope: Scope;
  readonly kinds: readonly KindView[];
  /** The section to show, if this scope has it. */
  readonly section: string;
  readonly choose: (section: string) => void;
}

function introduce({ agent, project, kind }: Scope): string {
  if (agent) return 'For this agent alone. These outrank every other setting.';
  if (project) return "For this project's agents, unless an agent or its CLI's own config says otherwise.";
  if (kind) return 'For every agent of this CLI, unless its project or the agent says otherwise.';
  return 'For all agents. A CLI, a project or one agent can differ: choose it on the left.';
}

/** The settings that can be made at one scope, generated from their definitions. */
export function ScopePage({ scope, kinds: atHand, section, choose }: Props): ReactNode {
  const view = useWorkspace();
  const agent = scope.agent === undefined ? undefined : view.agents[scope.agent];
  const subject = agent ? subjectOf(agent) : scope;
  const kinds = subject.kind ? view.kinds.filter(({ kind }) => kind === subject.kind) : atHand;
  const sections = sectionsAt(scope, sameScope(scope, {}) ? view.kinds : kinds);
  const names = [...sections.keys()];
  return (
    <Tabs.Root value={sections.has(section) ? section : names[0]} onValueChange={choose}>
      <p className="note">{introduce(scope)}</p>
      <Tabs.List className="tabs" aria-label="Sections">
        {names.map((name) => (
          <Tabs.Trigger key={name} value={name}>
            {name}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {[...sections].map(([name, entries]) => (
        // Always mounted, so that a field saves what was typed in it when a click on another tab takes the focus.
        <Tabs.Content key={name} value={name} className="tab-page" tabIndex={-1} forceMount>
          {name === 'Chat' && <KeySetting />}
          {entries.map(({ key, scope: at, label }) =>
            key === 'mcp.servers' ? (
              <ScopeSwitches key={label} scope={at} subject={subject} />
            ) : (
              <SettingRow
                key={label}
                setting={key}
                label={label}
                scope={at}
                own={view.settings.find((values) => sameScope(values, at))?.values[key]}
                inForce={resolveSetting(key, view.settings, { ...subject, ...at }, agent?.cliChoices)}
              />
            ),
          )}
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}
