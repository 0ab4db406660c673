import './status-bar.css';
import { Bell, Coffee, LayoutGrid, PanelLeft } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { titleOf } from '../../app/commands';
import { needsYou } from '../../app/needs-you';
import type { WorkspaceView } from '../../app/protocol/views';
import { PlanMeters } from '../accounts/plan-meters';
import { useClock } from '../clock/use-clock';
import { runCommand } from '../commands/run';
import { setWithUndo } from '../context/set-with-undo';
import { Button, IconButton } from '../controls/button';
import { liveAgents, useWorkspace } from '../engine/workspace';
import { notificationPermission } from '../notices/listen';
import { TasksButton } from '../orchestration/tasks-button';
import { escapeToPane } from '../panes/layout';
import { describeToday } from './today';

function totals(view: WorkspaceView): Record<'agents' | 'working' | 'waiting', number> {
  const agents = liveAgents(view);
  return {
    agents: agents.length,
    working: agents.filter(({ state }) => state === 'working').length,
    waiting: needsYou(agents, Date.now()).length,
  };
}

export function StatusBar(): ReactNode {
  const { agents, working, waiting } = useWorkspace(useShallow(totals));
  useEffect(() => {
    document.title = waiting > 0 ? `(${waiting}) Bellows` : 'Bellows';
  }, [waiting]);
  return (
    <footer className="status-bar row" onKeyDownCapture={escapeToPane}>
      <IconButton icon={PanelLeft} label={titleOf('sidebar.toggle')} onClick={() => runCommand('sidebar.toggle')} />
      <IconButton icon={LayoutGrid} label={titleOf('grid.choose')} onClick={() => runCommand('grid.choose')} />
      <TasksButton />
      <PlanMeters />
      <span className="grow" />
      {agents > 0 && <AllowNotifications />}
      <KeptAwake />
      {agents > 0 && <Today />}
      {working > 0 && <span data-tone="busy">{working} working</span>}
      {waiting > 0 && (
        <Button look="quiet" data-tone="warning" onClick={() => runCommand('agent.nextWaiting')}>
          {waiting} {waiting === 1 ? 'needs' : 'need'} you
        </Button>
      )}
      {agents > 0 && (
        <Button
          title="Compact idle agents now, before the computer sleeps"
          onClick={() => runCommand('agents.stepAway')}
        >
          Step away
        </Button>
      )}
    </footer>
  );
}

function Today(): ReactNode {
  const agents = useWorkspace((view) => view.agents);
  const text = useClock((now) => describeToday(Object.values(agents), now));
  return (
    <span className="today row">
      <Button
        look="quiet"
        title="Input, cache writes and output of every agent since midnight, the archive included. Opens the compaction log."
        onClick={() => runCommand('log.open')}
      >
        {text}
      </Button>
    </span>
  );
}

function KeptAwake(): ReactNode {
  const awake = useWorkspace((view) => view.awake);
  return (
    awake && (
      <IconButton
        icon={Coffee}
        label="Keeping the computer awake. Click to let it sleep."
        onClick={() => setWithUndo('power.keepAwake', 'off', {}, 'The computer may now sleep while agents work')}
      >
        <span className="when-spacious">Keeping awake</span>
      </IconButton>
    )
  );
}

/** A browser grants notifications only after a click. */
function AllowNotifications(): ReactNode {
  const [permission, setPermission] = useState(notificationPermission);
  if (permission !== 'default') return null;
  return (
    <IconButton
      icon={Bell}
      label="Allow notifications"
      onClick={() => Notification.requestPermission().then(setPermission)}
    >
      <span className="when-spacious">Allow notifications</span>
    </IconButton>
  );
}
