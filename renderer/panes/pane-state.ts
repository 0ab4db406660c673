import { useEffect } from 'react';
import { create } from 'zustand';
import type { AgentView } from '../../app/protocol/views';
import { liveAgents, useWorkspace } from '../engine/workspace';
import { recall, remember, useRemembered } from './remembered';

/** The agent in the active pane. */
export const useActiveAgent = create<string | null>(() => null);

/** The active pane's, or else the newest. */
export function agentInUse(): AgentView | undefined {
  return useWorkspace.getState().agents[useActiveAgent.getState() ?? ''] ?? liveAgents().at(-1);
}

/** The agent whose terminal or composer takes the keyboard as soon as it is on screen. */
export const useFocusRequest = create<string | null>(() => null);

type Tool = 'find' | 'queue' | 'context' | 'budget' | 'raise';
type OpenTool = { readonly agent: string; readonly tool: Tool } | null;
const useTool = create<OpenTool>(() => null);
const isOpen = (open: OpenTool, agent: string, tool: Tool): boolean => open?.agent === agent && open.tool === tool;

export function openTool(agent: string, tool: Tool): void {
  useFocusRequest.setState(null, true);
  useTool.setState({ agent, tool }, true);
}

export function closeTool(): void {
  useTool.setState(null, true);
}

export function useToolOpen(agent: string, tool: Tool): boolean {
  return useTool((open) => isOpen(open, agent, tool));
}

/** Ties a popover to a tool, so that a command can open it too. */
export function useToolToggle(agent: string, tool: Tool): { open: boolean; onOpenChange: (open: boolean) => void } {
  const open = useToolOpen(agent, tool);
  // Left open, it would come back by itself with its button.
  useEffect(() => () => void (isOpen(useTool.getState(), agent, tool) && closeTool()), [agent, tool]);
  return { open, onOpenChange: (wanted) => (wanted ? openTool(agent, tool) : closeTool()) };
}

export type Tab = 'terminal' | 'conversation' | 'changes';
const tabKey = (agent: string): string => `tab ${agent}`;

export function useTab(agent: string): Tab {
  const [tab] = useRemembered(tabKey(agent));
  return tab === 'conversation' || tab === 'changes' ? tab : 'terminal';
}

export function showTab(agent: string, tab: Tab): void {
  closeTool();
  remember(tabKey(agent), tab === 'terminal' ? '' : tab);
  useFocusRequest.setState(agent, true);
}

export function toggleTab(agent: string): void {
  showTab(agent, recall(tabKey(agent)) === 'conversation' ? 'terminal' : 'conversation');
}
