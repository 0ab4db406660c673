import { type ReactNode, useState } from 'react';
import { placeTyped } from '../../app/projects';
import { Refusal } from '../../app/refusal';
import { resolveSetting } from '../../app/settings/resolve';
import { shortFolder } from '../agents/wording';
import { Button } from '../controls/button';
import { ErrorText, TextAreaField, TextField } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { submitOnShortcut } from '../dialogs/dialog';
import { call } from '../engine/connection';
import { useWorkspace } from '../engine/workspace';
import { FolderField } from '../new-agent/folder-field';
import { projectAround } from '../new-agent/project-around';
import { useInstalledKinds } from '../new-agent/use-installed-kinds';
import { agentInUse } from '../panes/pane-state';
import { Checklist } from './choices';

export function NewTaskForm(): ReactNode {
  const [form, setForm] = useState(() => {
    const like = agentInUse();
    const folder = shortFolder(like?.project ?? '', useWorkspace.getState().host.home);
    return { prompt: '', folder, budget: '', kinds: like ? [like.kind] : [] };
  });
  const change = (part: Partial<typeof form>): void => setForm((before) => ({ ...before, ...part }));
  const { busy, error, onSubmit } = useAttempt();
  const installed =
    useInstalledKinds().value?.filter(({ path, capabilities }) => path && capabilities.state && !capabilities.chat) ??
    [];
  const kinds = form.kinds.filter((chosen) => installed.some(({ kind }) => kind === chosen));
  const cwd = form.folder.trim();
  const usualBudget = useWorkspace(
    (view) => resolveSetting('tasks.budget', view.settings, { project: projectAround(view, cwd) }).text,
  );
  const add = async (): Promise<void> => {
    if (form.prompt.trim() === '') throw new Refusal('Say what the task is.');
    if (cwd === '') throw new Refusal('Say which repository the task is for, such as ~/code/my-project.');
    const { machine, folder } = placeTyped(cwd, useWorkspace.getState().machines);
    await call('tasks.add', {
      cwd: folder,
      machine: machine ?? undefined,
      kinds,
      prompt: form.prompt,
      budget: form.budget.trim() || undefined,
    });
    change({ prompt: '' });
  };

  return (
    <form className="stack" onKeyDown={submitOnShortcut} onSubmit={onSubmit(add)}>
      <TextAreaField
        label="New task"
        rows={2}
        value={form.prompt}
        placeholder="What to do. It gets an agent and a worktree of its own."
        change={(prompt) => change({ prompt })}
      />
      <div className="field-row">
        <FolderField folder={form.folder} change={(folder) => change({ folder })} />
        <TextField
          label="Budget"
          value={form.budget}
          placeholder={`${usualBudget}, from Settings`}
          change={(budget) => change({ budget })}
        />
      </div>
      <Checklist
        legend="CLI. Choose several to race them"
        options={installed.map(({ kind, title }) => ({ value: kind, label: title }))}
        chosen={kinds}
        change={(chosen) => change({ kinds: chosen })}
      />
      <div className="row">
        <div className="grow">
          <ErrorText>{error}</ErrorText>
        </div>
        <Button look="primary" type="submit" aria-busy={busy}>
          {kinds.length > 1 ? `Race ${kinds.length} CLIs now` : 'Add to the queue'}
        </Button>
      </div>
    </form>
  );
}
