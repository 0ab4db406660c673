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
  /** Where a reviewer whose replies cannot be read writes its findings. */
  readonly file: string | null;
  readonly phase: 'asked' | 'reading' | 'answered';
  /** When it took that phase. Signals from before are of other turns, read again after a restart. */
  readonly at: number;
}

export type GitEvent =
  | { readonly type: 'worktree-read'; readonly reading: WorktreeReading }
  | ({ readonly type: 'review-asked' } & Pick<Review, 'author' | 'request' | 'file'>)
  | { readonly type: 'review-closed' };

export function reduceGit({ worktree, review, queue, atCap }: Facts, event: AgentEvent): Partial<Facts> | undefined {
  if (event.type === 'worktree-read') return { worktree: { ...worktree, ...event.reading } };
  if (event.type === 'review-asked') {
    const { author, request, file, at } = event;
    return { review: { author, request, file, at, phase: 'asked' } };
  }
  if (!review) return undefined;

  switch (event.type) {
    case 'review-closed':
      return { review: null };
    case 'message-removed': {
      const withdrawn = queue.some(({ id, text }) => id === event.id && isPromptOf(text, review.request));
      return withdrawn && review.phase === 'asked' ? { review: null } : undefined;
    }
    case 'prompt':
      if (review.phase !== 'asked' || event.at < review.at || !isPromptOf(event.text, review.request)) return undefined;
      return { review: { ...review, phase: 'reading', at: event.at } };
    case 'turn-ended':
      if (review.phase !== 'reading' || event.at < review.at) return undefined;
      // Whatever it says after an interrupt answers something else. After an error or a cap it may be told to go on.
      if (event.outcome.kind === 'interrupted' && atCap === null) return { review: null };
      return event.outcome.kind === 'finished' ? { review: { ...review, phase: 'answered' } } : undefined;
    default:
      return undefined;
  }
}

export function worktreeView(worktree: Worktree | null, reading: WorktreeReading): WorktreeView | null {
  return worktree && { ...worktree, files: 0, added: 0, removed: 0, overlaps: [], problem: null, ...reading };
}
