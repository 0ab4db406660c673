import type { AgentView, KindView } from '../protocol/views';

/** What the terminal's footer says of a summary that has not gone yet. */
export function describeWaitingSummary({ hooks, pid }: AgentView, kind: KindView | undefined): string {
  return kind?.addsContext && (hooks || pid === null)
    ? 'A summary will go ahead of your next message.'
    : 'Send your next message from the Conversation tab: one typed here goes without the summary.';
}
