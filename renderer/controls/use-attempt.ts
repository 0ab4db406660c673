import { type FormEvent, useState } from 'react';
import { messageOf } from '../../app/refusal';

interface Attempt {
  readonly busy: boolean;
  readonly error: string | undefined;
  readonly run: (action: () => Promise<unknown>) => void;
  /** A form's handler, which runs `action` unless the last is still under way. */
  readonly onSubmit: (
    action: (form: HTMLFormElement) => Promise<unknown>,
  ) => (event: FormEvent<HTMLFormElement>) => void;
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
  const onSubmit: Attempt['onSubmit'] = (action) => (event) => {
    event.preventDefault();
    if (!busy) void run(() => action(event.currentTarget));
  };
  return { busy, error, run, onSubmit };
}
