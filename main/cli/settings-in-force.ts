import { sameName } from '../../app/agent/names';
import type { AgentView, WorkspaceView } from '../../app/protocol/views';
import { Refusal } from '../../app/refusal';
import type { SettingKey } from '../../app/settings/definitions';
import { resolveSetting, type Scope, subjectOf } from '../../app/settings/resolve';
import { call } from './engine-calls';

/** A table of each key's value for a scope as the user wrote it, and where that value comes from. */
export async function settingsInForce(
  workspace: WorkspaceView,
  keys: readonly SettingKey[],
  scope: Scope,
): Promise<string[][]> {
  const agent = scope.agent === undefined ? undefined : findAgent(workspace, scope.agent);
  const subject = agent
    ? subjectOf(agent)
    : {
        project: scope.project && (await call('projects.find', { folder: scope.project })),
        kind: knownKind(workspace, scope.kind),
      };
  const rows = keys.map((key) => {
    const { text, source, origin } = resolveSetting(key, workspace.settings, subject, agent?.cliChoices);
    return [key, text, origin ?? source];
  });
  return [['KEY', 'VALUE', 'FROM'], ...rows];
}

function findAgent(workspace: WorkspaceView, name: string): AgentView {
  const agent = Object.values(workspace.agents).find(
    (candidate) => candidate.id === name || (!candidate.archived && sameName(candidate.name, name)),
  );
  if (!agent) throw new Refusal(`There is no agent "${name}". "bellows ls" lists them.`);
  return agent;
}

function knownKind(workspace: WorkspaceView, kind: string | undefined): string | undefined {
  const kinds = workspace.kinds.map((known) => known.kind);
  if (kind === undefined || kinds.includes(kind)) return kind;
  throw new Refusal(`There is no kind "${kind}". The kinds are ${kinds.join(', ')}.`);
}
