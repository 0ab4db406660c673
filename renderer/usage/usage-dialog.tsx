import './usage.css';
import type { ReactNode } from 'react';
import { Dialog } from '../dialogs/dialog';
import { useLazy } from '../panes/use-lazy';

/** It brings the chart library, which the window should not load to start. */
const load = () => import('./usage-view');

export function UsageDialog(): ReactNode {
  const views = useLazy('usage', load, true);
  return (
    <Dialog title="Usage" width={1040}>
      <div className="usage">{views && <views.UsageView />}</div>
    </Dialog>
  );
}
