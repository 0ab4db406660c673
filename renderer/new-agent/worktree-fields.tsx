import type { ReactNode } from 'react';
import { projectAt } from '../../app/projects';
import { resolveSetting } from '../../app/settings/resolve';
import { Checkbox } from '../controls/checkbox';
import { TextField } from '../controls/field';
import { call } from '../engine/connection';
import { useWorkspace } from '../engine/workspace';

const FIELDS = [
  { key: 'worktree.copy', label: 'Ignored files to copy', placeholder: 'None' },
  { key: 'worktree.setup', label: 'Set-up command', placeholder: 'None. Try npm ci' },
] as const;

/** The project's settings that the user has changed in the form. Null is no worktree. */
export type WorktreeForm = Readonly<Partial<Record<(typeof FIELDS)[number]['key'], string>>> | null;

interface Props {
  readonly project: string | undefined;
  readonly form: WorktreeForm;
  readonly change: (form: WorktreeForm) => void;
}

export function WorktreeFields({ project, form, change }: Props): ReactNode {
  const settings = useWorkspace((view) => view.settings);
  return (
    <>
      <Checkbox on={form !== null} change={(on) => change(on ? {} : null)}>
        Give it its own branch and worktree
      </Checkbox>
      {form && (
        <>
          <div className="field-row">
            {FIELDS.map(({ key, label, placeholder }) => (
              <TextField
                key={key}
                label={label}
                value={form[key] ?? resolveSetting(key, settings, { project }).text}
                placeholder={placeholder}
                change={(value) => change({ ...form, [key]: value })}
              />
            ))}
          </div>
          <p className="note">
            Both are kept for this project. The agent starts once the command ends, even if you close this.
          </p>
        </>
      )}
    </>
  );
}

export async function saveWorktreeForm(machine: string | null, folder: string, form: WorktreeForm): Promise<void> {
  for (const [key, value] of Object.entries(form ?? {}))
    await call('settings.set', { key, value, scope: { project: projectAt(machine, folder) } });
}
