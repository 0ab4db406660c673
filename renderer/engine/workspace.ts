import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { applyPatch } from '../../app/protocol/patch';
import type { AgentView, KindView, WorkspacePatch, WorkspaceView } from '../../app/protocol/views';
import type { SettingKey, SettingValue } from '../../app/settings/definitions';
import { resolveSetting } from '../../app/settings/resolve';

const NOT_LOADED: WorkspaceView = {
  agents: {},
  projects: [],
  kinds: [],
  accounts: [],
  mcpServers: [],
  tasks: [],
  relays: [],
  machines: [],
  questions: [],
  prices: {},
  settings: [],
  shortcuts: {},
  browsers: [],
  layout: null,
  problems: [],
  awake: false,
  host: { platform: '', version: '', home: '', desktop: false, banner: null },
};

/** The engine's state. An agent that a patch leaves alone keeps its identity, so its parts do not render again. */
export const useWorkspace = create<WorkspaceView>(() => NOT_LOADED);

export function loadWorkspace(view: WorkspaceView): void {
  useWorkspace.setState(view, true);
}

export function patchWorkspace(patch: WorkspacePatch): void {
  useWorkspace.setState((view) => applyPatch(view, patch), true);
}

export function useLoaded(): boolean {
  return useWorkspace((view) => view.host !== NOT_LOADED.host);
}

/** Those outside the archive, oldest first. */
export function liveAgents(view: WorkspaceView = useWorkspace.getState()): AgentView[] {
  return Object.values(view.agents)
    .filter((agent) => !agent.archived)
    .sort((a, b) => a.createdAt - b.createdAt);
}

export function useAgent(id: string | undefined): AgentView | undefined {
  return useWorkspace((view) => (id === undefined ? undefined : view.agents[id]));
}

/** Renders again only when the choice or its order changes. */
export function useAgentIds(choose: (live: AgentView[]) => readonly AgentView[] = (live) => live): string[] {
  return useWorkspace(useShallow((view) => choose(liveAgents(view)).map((agent) => agent.id)));
}

export function kindOf(view: WorkspaceView, kind: string | undefined): KindView | undefined {
  return view.kinds.find((candidate) => candidate.kind === kind);
}

export function useKind(kind: string | undefined): KindView | undefined {
  return useWorkspace((view) => kindOf(view, kind));
}

export function useAppSetting<Key extends SettingKey>(key: Key): SettingValue<Key> {
  return useWorkspace(useShallow((view) => resolveSetting(key, view.settings).value));
}

export function isMuted({ settings }: WorkspaceView, { id, project, kind }: AgentView): boolean {
  return resolveSetting('notify.muted', settings, { agent: id, project, kind }).value;
}

/** Null for the account that the CLI uses outside Bellows. */
export function useOtherAccount({ account, kind }: AgentView): string | null {
  return useWorkspace((view) =>
    account === kind ? null : (view.accounts.find(({ id }) => id === account)?.name ?? account),
  );
}
