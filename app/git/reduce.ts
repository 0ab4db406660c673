import type { AgentEvent } from '../agent/events';
import type { Facts } from '../agent/facts';
import type { Worktree, WorktreeView } from '../protocol/git';
import { isPromptOf } from '../queue/message-text';

/** What was last seen in an agent's worktree. */
export type WorktreeReading = Partial<Omit<WorktreeView, 'base' | 'folder'>>;

/** A review that this agent has been asked for. */
export interface Review {
  /** The id of the agent whose work it is. */
  readonly author: string;
  /** The start of the message that asks for it. */
  readonly request: string;
  readonly phase: 'asked' | 'reading' | 'answered';
}

export type GitEvent =
  | { readonly type: 'worktree-read'; readonly reading: WorktreeReading }
  | { readonly type: 'review'; readonly review: Review | null };

export function reduceGit({ worktree, review, queue }: Facts, event: AgentEvent): Partial<Facts> | undefined {
  if (event.type === 'worktree-read') return { worktree: { ...worktree, ...event.reading } };
  if (event.type === 'review') return { review: event.review };
  if (!review) return undefined;

  switch (event.type) {
    case 'message-removed': {
      const withdrawn = queue.some(({ id, text }) => id === event.id && isPromptOf(text, review.request));
      return withdrawn ? { review: null } : undefined;
    }
    case 'prompt':
      return isPromptOf(event.text, review.request) ? { review: { ...review, phase: 'reading' } } : undefined;
    case 'turn-ended':
      if (review.phase !== 'reading') return undefined;
      // Whatever it says after an interrupt answers something else. After an error it may be told to go on.
      if (event.outcome.kind === 'interrupted') return { review: null };
      return event.outcome.kind === 'finished' ? { review: { ...review, phase: 'answered' } } : undefined;
    default:
      return undefined;
  }
}

export function worktreeView(worktree: Worktree | null, reading: WorktreeReading): WorktreeView | null {
  return worktree && { ...worktree, files: 0, added: 0, removed: 0, overlaps: [], problem: null, ...reading };
}
