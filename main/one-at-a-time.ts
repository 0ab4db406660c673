/**
 * Wraps a job so that it never overlaps itself. Calls made while it runs share one more run, so each call resolves
 * after a run that began no earlier than the call.
 */
export function coalesced(job: () => Promise<void>): () => Promise<void> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | null = null;
  return () => {
    if (next) return next;
    next = running.then(() => {
      next = null;
      return job();
    });
    running = Promise.allSettled([next]);
    return next;
  };
}

/** Returns a function that runs the jobs it is given in order, each after the last has settled. */
export function inTurn(): <T>(job: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = Promise.allSettled([result]).then(() => undefined);
    return result;
  };
}
