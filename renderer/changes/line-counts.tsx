import type { ReactNode } from 'react';
import type { Counts } from '../../app/protocol/git';

export function LineCounts({ added, removed }: Omit<Counts, 'files'>): ReactNode {
  return (
    <span className="line-counts">
      {added > 0 && <span data-tone="good">+{added}</span>} {removed > 0 && <span data-tone="danger">−{removed}</span>}
    </span>
  );
}
