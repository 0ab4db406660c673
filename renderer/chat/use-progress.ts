import { useEffect, useState } from 'react';
import { type ChatProgress, NO_PROGRESS } from '../../app/protocol/chat';
import type { AgentView } from '../../app/protocol/views';
import { call } from '../engine/connection';

/** Often enough to read as a stream, and seldom enough that a long reply's Markdown keeps up. */
const LOOK_EVERY = 60;

/** Asks when the agent's state changes, and then for as long as its chat is busy. */
export function useProgress({ id, state, stateSince }: AgentView): ChatProgress {
  const [progress, setProgress] = useState(NO_PROGRESS);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a change of state is the cue to ask
  useEffect(() => {
    let wanted = true;
    async function follow(): Promise<void> {
      while (wanted) {
        const next = await call('chat.progress', { agent: id });
        if (wanted) setProgress((last) => (JSON.stringify(last) === JSON.stringify(next) ? last : next));
        if (!next.busy && state !== 'working' && state !== 'compacting') return;
        await new Promise((done) => setTimeout(done, LOOK_EVERY));
      }
    }
    // The window itself says when the engine is out of reach.
    follow().catch(() => setProgress(NO_PROGRESS));
    return () => {
      wanted = false;
    };
  }, [id, state, stateSince]);
  return progress;
}
