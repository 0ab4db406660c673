import type { ComponentType } from 'react';
import type { AgentView, Capabilities } from '../../app/protocol/views';
import { useLazy } from '../panes/use-lazy';

const load = () => import('./views');

export function useViews(wanted = true): typeof import('./views') | null {
  return useLazy('conversations', load, wanted);
}

/** The view of a live agent's conversation. A chat's also streams, stops and retries. */
export function useConversationView(
  can: Capabilities | undefined,
  wanted: boolean,
): ComponentType<{ agent: AgentView }> | undefined {
  return useViews(wanted)?.[can?.chat ? 'ChatTab' : 'ConversationTab'];
}
