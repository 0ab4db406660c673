import { X } from 'lucide-react';
import { type ReactNode, useDeferredValue } from 'react';
import { TASK_COLUMNS, taskRow } from '../../app/orchestration/task-wording';
import type { TaskView } from '../../app/protocol/orchestration';
import { resolveSetting } from '../../app/settings/resolve';
import { shortFolder } from '../agents/wording';
import { Button, IconButton } from '../controls/button';
import { TableHead } from '../controls/table-head';
import { Dialog } from '../dialogs/dialog';
import { closeDialog } from '../dialogs/dialog-state';
import { useAgent, useWorkspace } from '../engine/workspace';
import { act, showToast } from '../notices/toasts';
import { revealAgent } from '../panes/layout';
import { showTab } from '../panes/pane-state';
import { NewTaskForm } from './new-task-form';

/** More than a screen holds. The rest follow once the dialog is up. */
const FIRST_ROWS = 25;

/** Each race, and each project's queue. */
export function TasksDialog(): ReactNode {
  const tasks = useWorkspace((view) => view.tasks);
  const groupOf = ({ race, project }: TaskView): string | number => race ?? project;
  return (
    <Dialog title="Tasks and races" width={920} holdsInput>
      <div className="dialog-body stack">
        <NewTaskForm />
        {[...new Set(tasks.map(groupOf))].map((group) => (
          <TaskTable key={group} tasks={tasks.filter((task) => groupOf(task) === group)} />
        ))}
      </div>
    </Dialog>
  );
}

function TaskTable({ tasks }: { tasks: readonly TaskView[] }): ReactNode {
  const { race, project = '' } = tasks[0] ?? {};
  const folder = useWorkspace(({ host }) => shortFolder(project, host.home));
  const parallel = useWorkspace(({ settings }) => resolveSetting('tasks.parallel', settings, { project }).value);
  const listed = useDeferredValue(Number.POSITIVE_INFINITY, FIRST_ROWS);
  const pace = parallel === 0 ? 'paused' : `${parallel} at a time`;
  return (
    <table className="table task-table">
      <caption>{race === null ? `Queue of ${folder}, ${pace}` : `Race in ${folder}`}</caption>
      <TableHead columns={[...TASK_COLUMNS, 'Actions']} />
      <tbody>
        {tasks.slice(0, listed).map((task) => (
          <TaskRow key={task.id} task={task} />
        ))}
      </tbody>
    </table>
  );
}

function TaskRow({ task }: { task: TaskView }): ReactNode {
  const agent = useAgent(task.id);
  const [title, ...cells] = taskRow(task, agent);
  const ofTask = { task: task.number };
  const showChanges = (): void => {
    closeDialog();
    revealAgent(task.id);
    showTab(task.id, 'changes');
  };
  const keep = (): void =>
    act('tasks.keep', ofTask, (names) => {
      showChanges();
      const body = `Archived ${names.join(', ')}. Their worktrees and branches stay.`;
      showToast({
        key: 'kept',
        tone: 'muted',
        title: `Kept ${agent?.name}`,
        body: names.length > 0 ? body : undefined,
      });
    });
  return (
    <tr>
      <th scope="row">
        {title}
        <p className={task.phase === 'failed' ? 'error' : 'note clip'}>
          {task.detail ?? agent?.detail ?? agent?.lastReply}
        </p>
      </th>
      {cells.map((cell, index) => (
        <td key={TASK_COLUMNS[index + 1]}>{cell}</td>
      ))}
      <td>
        <div className="row">
          {agent ? (
            <Button onClick={showChanges}>Changes</Button>
          ) : (
            <Button onClick={() => act('tasks.next', ofTask)}>
              {task.phase === 'failed' ? 'Try again' : 'Run next'}
            </Button>
          )}
          {agent && task.race !== null && <Button onClick={keep}>Keep</Button>}
          <IconButton
            icon={X}
            label={`Take task ${task.number} off the list`}
            onClick={() => act('tasks.remove', ofTask)}
          />
        </div>
      </td>
    </tr>
  );
}
