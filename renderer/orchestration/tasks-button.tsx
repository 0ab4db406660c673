import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { titleOf } from '../../app/commands';
import { runCommand } from '../commands/run';
import { IconButton } from '../controls/button';
import { useWorkspace } from '../engine/workspace';

export function TasksButton(): ReactNode {
  const tasks = useWorkspace((view) => view.tasks);
  const done = tasks.filter(({ phase }) => phase === 'done').length;
  const tone = tasks.some(({ phase }) => phase === 'failed') ? 'danger' : 'muted';
  return (
    <IconButton
      icon={ListChecks}
      label={titleOf('tasks.open')}
      data-tone={tone}
      onClick={() => runCommand('tasks.open')}
    >
      {tasks.length > 0 && `${done}/${tasks.length}`}
    </IconButton>
  );
}
