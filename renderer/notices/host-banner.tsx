import { Info } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWorkspace } from '../engine/workspace';

/** What the host says for as long as it runs, such as that the model is scripted. */
export function HostBanner(): ReactNode {
  const banner = useWorkspace((view) => view.host.banner);
  return (
    banner && (
      <strong className="host-banner row" title={banner}>
        <Info size={13} />
        <span className="clip">{banner}</span>
      </strong>
    )
  );
}
