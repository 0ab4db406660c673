import type { ReactNode } from 'react';
import { DetailsDialog } from '../agents/details-dialog';
import { LastReplyDialog } from '../agents/last-reply-dialog';
import { RenameDialog } from '../agents/rename-dialog';
import { GitDialog } from '../changes/git-dialog';
import { Palette } from '../commands/palette';
import { LogDialog } from '../context/log-dialog';
import { ArchiveDialog } from '../conversation/archive-dialog';
import { CompactDialog } from '../conversation/compact-dialog';
import { NewAgentDialog } from '../new-agent/new-agent-dialog';
import { BroadcastDialog } from '../orchestration/broadcast-dialog';
import { RelayDialog } from '../orchestration/relay-dialog';
import { TasksDialog } from '../orchestration/tasks-dialog';
import { GridDialog } from '../panes/grid-dialog';
import { SettingsDialog } from '../settings/settings-dialog';
import { UsageDialog } from '../usage/usage-dialog';
import { useDialog } from './dialog-state';

export function OpenDialog(): ReactNode {
  const dialog = useDialog();
  switch (dialog?.name) {
    case 'palette':
      return <Palette />;
    case 'archive':
      return <ArchiveDialog />;
    case 'compact':
      return <CompactDialog {...dialog} />;
    case 'git':
      return <GitDialog {...dialog} />;
    case 'usage':
      return <UsageDialog />;
    case 'log':
      return <LogDialog id={dialog.agent} />;
    case 'tasks':
      return <TasksDialog />;
    case 'broadcast':
      return <BroadcastDialog />;
    case 'relay':
      return <RelayDialog id={dialog.agent} />;
    case 'grid':
      return <GridDialog />;
    case 'new-agent':
      return <NewAgentDialog folder={dialog.folder} kind={dialog.kind} />;
    case 'settings':
      return <SettingsDialog firstPage={dialog.page} firstSection={dialog.section} />;
    case 'details':
      return <DetailsDialog id={dialog.agent} />;
    case 'rename':
      return <RenameDialog id={dialog.agent} />;
    case 'last-reply':
      return <LastReplyDialog id={dialog.agent} />;
    case undefined:
      return null;
  }
}
