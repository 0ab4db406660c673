import { create } from 'zustand';

/** The agent in the active pane. */
export const useActiveAgent = create<string | null>(() => null);

/** The agent whose terminal takes the keyboard as soon as it is on screen. */
export const useFocusRequest = create<string | null>(() => null);

type Tool = 'find' | 'queue';
const useTool = create<{ readonly agent: string; readonly tool: Tool } | null>(() => null);

export function openTool(agent: string, tool: Tool): void {
  useFocusRequest.setState(null, true);
  useTool.setState({ agent, tool }, true);
}

export function closeTool(): void {
  useTool.setState(null, true);
}

export function useToolOpen(agent: string, tool: Tool): boolean {
  return useTool((open) => open?.agent === agent && open.tool === tool);
}
