import type { ReactNode } from 'react';

/** The mark of Bellows, and of compaction. */
export function Logo({ size = 14 }: { size?: number }): ReactNode {
  return (
    <svg width={size} height={size} viewBox="0 0 16 16" data-tone="accent" aria-hidden="true">
      <path
        d="M2 4q3-3 6 0t6 0M2 8q3-3 6 0t6 0M2 12q3-3 6 0t6 0"
        fill="none"
        stroke="currentColor"
        strokeWidth="1.6"
        strokeLinecap="round"
      />
    </svg>
  );
}
