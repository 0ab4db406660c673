import { useState } from 'react';
import { messageOf } from '../../app/refusal';

export interface Attempt {
  readonly busy: boolean;
  readonly error: string | undefined;
  readonly run: (action: () => Promise<unknown>) => void;
}

/** Runs a form's action, and keeps its refusal to show beside the form. */
export function useAttempt(): Attempt {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  const run = async (action: () => Promise<unknown>): Promise<void> => {
    setBusy(true);
    setError(undefined);
    try {
      await action();
    } catch (refusal) {
      setError(messageOf(refusal));
    }
    setBusy(false);
  };
  return { busy, error, run };
}
