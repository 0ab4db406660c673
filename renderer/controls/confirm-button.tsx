import { type ReactNode, useState } from 'react';
import { Button } from './button';

interface Props {
  /** What a second press will do, as in "Remove it and its keys". */
  readonly consequence: string;
  readonly busy?: boolean;
  readonly confirmed: () => void;
  readonly children: ReactNode;
}

/** For what cannot be undone. It takes two presses, and forgets the first when the focus leaves. */
export function ConfirmButton({ consequence, busy, confirmed, children }: Props): ReactNode {
  const [armed, setArmed] = useState(false);
  return (
    <Button
      look={armed ? 'danger' : 'plain'}
      aria-busy={busy}
      onBlur={() => setArmed(false)}
      onClick={({ detail: clicks }) => {
        // A double click is one decision, made before the consequence could be read.
        if (armed && clicks > 1) return;
        setArmed(!armed);
        if (armed) confirmed();
      }}
    >
      {armed ? consequence : children}
    </Button>
  );
}
