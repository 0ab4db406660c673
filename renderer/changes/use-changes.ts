import { useEffect, useState } from 'react';
import type { Changes, DiffScope } from '../../app/protocol/git';
import { messageOf } from '../../app/refusal';
import { call } from '../engine/connection';
import type { Answer } from '../engine/use-answer';

const LOOK_EVERY = 2000;
/** In a repository so large that a look is slow, looking takes a fifth of the time at most. */
const REST_PER_LOOK = 4;

/** Follows an agent's changes while the window is on screen, and looks at once when `hint` changes. */
export function useChanges(agent: string, scope: DiffScope, hint: string): Answer<Changes> {
  const [last, setLast] = useState<Answer<Changes> & { scope: DiffScope }>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: the hint is there to start it again
  useEffect(() => {
    let current = true;
    let timer: number | undefined;
    const look = async (): Promise<void> => {
      const start = performance.now();
      const answer: Answer<Changes> | null = document.hidden
        ? null
        : await call('git.changes', { agent, scope }).then(
            (value) => ({ value }),
            (error) => ({ error: messageOf(error) }),
          );
      if (!current) return;
      const isKnown = (old: typeof last): boolean =>
        old?.scope === scope && old.value?.revision === answer?.value?.revision && old.error === answer?.error;
      if (answer) setLast((old) => (isKnown(old) ? old : { ...answer, scope }));
      timer = window.setTimeout(look, Math.max(LOOK_EVERY, (performance.now() - start) * REST_PER_LOOK));
    };
    void look();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [agent, scope, hint]);
  return last?.scope === scope ? last : {};
}
