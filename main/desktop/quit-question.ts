import { isAtWork } from '../../app/agent/state';
import type { AgentView } from '../../app/protocol/views';

export const STAY = 'Stay in the tray';
export const LEAVE = 'Leave them running';
export const STOP_AND_QUIT = 'Stop agents and quit';
export const CANCEL = 'Cancel';

/** What to ask before quitting. Null when no agent is at work. */
export function quitQuestion(
  agents: readonly AgentView[],
): { message: string; detail: string; buttons: string[] } | null {
  const atWork = agents.filter(({ state }) => isAtWork(state));
  if (atWork.length === 0) return null;
  const names = (underTmux: boolean): string =>
    atWork.flatMap(({ name, backend }) => ((backend === 'tmux') === underTmux ? [name] : [])).join(', ');
  const [ending, lasting] = [names(false), names(true)];
  const consequences = [
    ending && `This interrupts ${ending}. Conversations resume when Bellows next starts.`,
    lasting &&
      `${lasting} will go on working. Until Bellows starts again, idle compaction and notices stop, and an agent with a budget pauses.`,
  ];
  return {
    message: `Quit while ${atWork.length === 1 ? 'an agent is' : `${atWork.length} agents are`} at work?`,
    detail: consequences.filter(Boolean).join('\n\n'),
    buttons: lasting ? [STAY, LEAVE, STOP_AND_QUIT, CANCEL] : [STAY, STOP_AND_QUIT, CANCEL],
  };
}
