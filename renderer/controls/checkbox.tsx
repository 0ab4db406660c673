import type { ReactNode } from 'react';

interface Props {
  readonly on: boolean;
  readonly change: (on: boolean) => void;
  readonly children: ReactNode;
}

export function Checkbox({ on, change, children }: Props): ReactNode {
  return (
    <label className="row checkbox">
      <input type="checkbox" checked={on} onChange={(event) => change(event.target.checked)} />
      {children}
    </label>
  );
}
