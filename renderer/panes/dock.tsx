import 'dockview-react/dist/styles/dockview.css';
import './dock.css';
import { type DockviewApi, DockviewReact, type DockviewTheme } from 'dockview-react';
import { type ReactNode, useEffect, useState } from 'react';
import { EmptyPane } from './empty-pane';
import { followWorkspace } from './follow-workspace';
import { PANE } from './grid';
import { focusActivePane } from './layout';
import { Pane } from './pane';
import { HeaderActions, HeaderState, PaneTab } from './pane-header';

const THEME: DockviewTheme = { name: 'bellows', className: 'dock-theme', gap: 6, dndPanelOverlay: 'group' };
const COMPONENTS = { [PANE]: Pane };

/** A click on a pane's frame makes it active, and the keyboard must go with it. */
function followClick(): void {
  const onFrame = document.activeElement?.matches('.dv-groupview, .dv-content-container');
  if (onFrame && document.getSelection()?.isCollapsed) focusActivePane();
}

export function Dock(): ReactNode {
  const [api, setApi] = useState<DockviewApi>();
  useEffect(() => api && followWorkspace(api), [api]);
  return (
    // biome-ignore lint/a11y: this only redirects a click; the keyboard has its own commands
    <div className="dock" onClick={followClick}>
      <DockviewReact
        theme={THEME}
        components={COMPONENTS}
        defaultTabComponent={PaneTab}
        leftHeaderActionsComponent={HeaderState}
        rightHeaderActionsComponent={HeaderActions}
        watermarkComponent={EmptyPane}
        disableFloatingGroups
        onReady={(event) => setApi(event.api)}
      />
    </div>
  );
}
