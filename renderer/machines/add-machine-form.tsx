import { type ReactNode, useId, useState } from 'react';
import type { ContainerView, Route } from '../../app/protocol/machines';
import { Refusal } from '../../app/refusal';
import { splitWords } from '../../app/settings/words';
import { bindFields } from '../controls/bind-fields';
import { Button } from '../controls/button';
import { ErrorText, Field } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { call } from '../engine/connection';
import { useAnswer } from '../engine/use-answer';

const TYPES = {
  ssh: { title: 'A host over SSH', target: 'Host', example: 'me@build-box', extra: 'SSH config file' },
  container: { title: 'An existing container', target: 'Container', example: 'dev', extra: 'User' },
  image: { title: 'A new container for each agent', target: 'Image', example: 'my-agents:latest', extra: 'Options' },
} as const;

const BLANK = { type: 'ssh' as Route['type'], target: '', name: '', extra: '' };

function routeOf({ type, target, extra }: typeof BLANK): Route {
  if (type === 'image') return { type, image: target, options: splitWords(extra) };
  const given = extra.trim() || undefined;
  return type === 'ssh' ? { type, host: target, config: given } : { type, container: target, user: given };
}

export function AddMachineForm({ containers }: { containers: readonly ContainerView[] }): ReactNode {
  const [form, setForm] = useState(BLANK);
  const { value: hosts = [] } = useAnswer('machines.sshHosts', {});
  const { busy, error, onSubmit } = useAttempt();
  const list = useId();
  const words = TYPES[form.type];
  const theirs = containers.filter(({ agent }) => agent === null);
  const known = form.type === 'ssh' ? hosts : theirs.map(({ name, image }) => (form.type === 'image' ? image : name));
  // Without its user, registry or tag.
  const likelyName = form.target.trim().replace(/^.*[@/]|:.*$/g, '');
  const bind = bindFields(form, (field, value) => setForm({ ...(field === 'type' ? BLANK : form), [field]: value }));

  const submit = onSubmit(async () => {
    if (form.target.trim() === '') throw new Refusal(`Name the ${words.target.toLowerCase()} first.`);
    await call('machines.add', { name: form.name.trim() || likelyName, route: routeOf(form) });
    setForm(BLANK);
  });

  return (
    <form className="stored-form" aria-label="Add a machine" onSubmit={submit}>
      <Field label="Runs agents on">
        {(id) => (
          <select {...bind(id, 'type')}>
            {Object.entries(TYPES).map(([type, { title }]) => (
              <option key={type} value={type}>
                {title}
              </option>
            ))}
          </select>
        )}
      </Field>
      <Field label={words.target}>
        {(id) => <input {...bind(id, 'target')} list={list} placeholder={words.example} />}
      </Field>
      <Field label="Name">{(id) => <input {...bind(id, 'name')} placeholder={likelyName || 'Optional'} />}</Field>
      <Field label={words.extra}>{(id) => <input {...bind(id, 'extra')} placeholder="Optional" />}</Field>
      <div className="row">
        <Button type="submit" look="primary" aria-busy={busy}>
          {busy ? 'Connecting…' : 'Add machine'}
        </Button>
        <ErrorText>{error}</ErrorText>
      </div>
      <datalist id={list}>
        {[...new Set(known)].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </form>
  );
}
