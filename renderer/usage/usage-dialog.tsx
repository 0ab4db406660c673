import './usage.css';
import { lazy, type ReactNode, Suspense } from 'react';
import { Dialog } from '../dialogs/dialog';

/** It brings the chart library, which the window should not load to start. */
const UsageView = lazy(async () => ({ default: (await import('./usage-view')).UsageView }));

export function UsageDialog(): ReactNode {
  return (
    <Dialog title="Usage" width={1040}>
      <div className="usage">
        <Suspense>
          <UsageView />
        </Suspense>
      </div>
    </Dialog>
  );
}
