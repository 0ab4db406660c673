import { type ReactNode, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { PresetView } from '../../app/protocol/accounts';
import { parseEnvironment } from '../../app/settings/environment-lines';
import { bindFields } from '../controls/bind-fields';
import { Button } from '../controls/button';
import { ErrorText, Field } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { call } from '../engine/connection';
import { useWorkspace } from '../engine/workspace';
import { MachineChoice } from '../machines/machine-choice';

const BLANK = { choice: '0', machine: '', name: '', folder: '', key: '', env: '' };

interface Props {
  readonly presets: readonly PresetView[];
  readonly added: (outcome: string) => void;
}

export function AddAccountForm({ presets, added }: Props): ReactNode {
  const kinds = useWorkspace(
    useShallow((view) => view.kinds.filter(({ kind }) => view.accounts.some((account) => account.kind === kind))),
  );
  const [form, setForm] = useState(BLANK);
  const { busy, error, onSubmit } = useAttempt();
  const choices = kinds.flatMap(({ kind, title }) => [
    { kind, title, preset: undefined },
    ...presets
      .filter((preset) => preset.kind === kind)
      .map((preset) => ({ kind, title: `${preset.title} through ${title}`, preset: preset.id })),
  ]);
  const { kind = '', preset } = choices[Number(form.choice)] ?? {};
  const bind = bindFields(form, (field, value) => setForm({ ...form, [field]: value }));

  const submit = onSubmit(async () => {
    const folder = form.folder.trim() || undefined;
    const key = preset && form.key;
    const { name } = await call('accounts.add', {
      kind,
      machine: form.machine || null,
      preset,
      key,
      folder,
      name: form.name,
      env: parseEnvironment(form.env),
    });
    setForm(BLANK);
    added(preset || folder ? `Added ${name}.` : `Added ${name}. Sign in to use it.`);
  });

  return (
    <form className="stored-form long-fields" aria-label="Add an account" onSubmit={submit}>
      <Field label="CLI">
        {(id) => (
          <select {...bind(id, 'choice')}>
            {choices.map(({ title }, index) => (
              <option key={title} value={index}>
                {title}
              </option>
            ))}
          </select>
        )}
      </Field>
      <Field label="Name">{(id) => <input {...bind(id, 'name')} placeholder="work" />}</Field>
      <MachineChoice machine={form.machine} choose={(machine) => setForm({ ...form, machine: machine ?? '' })} />
      {preset && <Field label="API key">{(id) => <input {...bind(id, 'key')} type="password" />}</Field>}
      <Field label="Config folder">
        {(id) => (
          <input {...bind(id, 'folder')} placeholder="Optional. An existing one; otherwise Bellows makes one." />
        )}
      </Field>
      <Field label="Variables">
        {(id) => (
          <textarea
            {...bind(id, 'env')}
            rows={2}
            placeholder="Optional. NAME=value, one on each line. Kept in the secret store."
          />
        )}
      </Field>
      <div className="row">
        <Button type="submit" look="primary" aria-busy={busy}>
          Add account
        </Button>
        <ErrorText>{error}</ErrorText>
      </div>
    </form>
  );
}
