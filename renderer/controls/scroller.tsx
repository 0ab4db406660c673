import type { ReactNode } from 'react';

/** A box that scrolls and holds no control. It takes the focus, so that the keyboard can scroll it. */
export function Scroller({ className, children }: { className: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: see above
    <div className={className} tabIndex={0}>
      {children}
    </div>
  );
}
