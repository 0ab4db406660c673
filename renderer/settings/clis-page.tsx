import { type ReactNode, useState } from 'react';
import { type CliDefinition, cliFieldNames, cliFields } from '../../app/settings/cli-definition';
import { Button } from '../controls/button';
import { ConfirmButton } from '../controls/confirm-button';
import { ErrorText, Field } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { call } from '../engine/connection';
import { useAnswer } from '../engine/use-answer';

/** The user's own definitions of CLIs. */
export function ClisPage(): ReactNode {
  const [changes, setChanges] = useState(0);
  const [editing, setEditing] = useState<string>();
  const { value: definitions = {}, error: unread } = useAnswer('kinds.definitions', {}, changes);
  const { error, run } = useAttempt();
  const done = (): void => {
    setEditing(undefined);
    setChanges((count) => count + 1);
  };
  return (
    <>
      <p className="note">
        Run any CLI as an agent. Bellows cannot tell when it is safe to type into one, so it offers to compact and waits
        for your click. Only the name and the command are needed.
      </p>
      <ul aria-label="Your CLIs">
        {Object.entries(definitions).map(([name, { title, command, args }]) => (
          <li key={name} className="stored row">
            <div className="grow">
              <p>{title ? `${title} (${name})` : name}</p>
              <p className="note verbatim">
                {command} {args}
              </p>
            </div>
            <Button onClick={() => setEditing(name)}>Edit</Button>
            <ConfirmButton
              consequence="Remove its definition"
              confirmed={() => run(() => call('kinds.remove', { name }).then(done))}
            >
              Remove
            </ConfirmButton>
          </li>
        ))}
      </ul>
      <ErrorText>{error ?? unread}</ErrorText>
      <CliForm
        key={`${editing} ${changes}`}
        editing={editing}
        stored={editing ? definitions[editing] : undefined}
        done={done}
      />
    </>
  );
}

interface FormProps {
  readonly editing: string | undefined;
  readonly stored: CliDefinition | undefined;
  readonly done: () => void;
}

function CliForm({ editing, stored, done }: FormProps): ReactNode {
  const { busy, error, onSubmit } = useAttempt();
  const heading = editing ? `Edit ${editing}` : 'Add a CLI';
  const submit = onSubmit(async (element) => {
    const form = new FormData(element);
    const definition = Object.fromEntries(
      cliFieldNames.flatMap((field) => (form.get(field) ? [[field, form.get(field)]] : [])),
    );
    await call('kinds.define', { name: String(form.get('name')), definition, replace: editing !== undefined });
    done();
  });
  const plain = { spellCheck: false, autoComplete: 'off' };
  return (
    <>
      <h3 className="heading">{heading}</h3>
      <form className="stored-form" aria-label={heading} onSubmit={submit}>
        <Field label="Name">
          {(id) => (
            <input
              {...plain}
              id={id}
              name="name"
              defaultValue={editing}
              readOnly={editing !== undefined}
              placeholder="as in my-cli"
            />
          )}
        </Field>
        {cliFieldNames.map((field) => (
          <Field key={field} label={cliFields[field].label}>
            {(id) => (
              <input
                {...plain}
                id={id}
                name={field}
                defaultValue={stored?.[field]}
                placeholder={cliFields[field].help}
              />
            )}
          </Field>
        ))}
        <ErrorText>{error && withLabel(error)}</ErrorText>
        <div className="row">
          <Button type="submit" look="primary" aria-busy={busy}>
            {editing ? 'Save' : 'Add CLI'}
          </Button>
          {editing && <Button onClick={done}>Cancel</Button>}
        </div>
      </form>
    </>
  );
}

/** A refusal starts with the field's name in the settings file. */
function withLabel(refusal: string): string {
  const field = cliFieldNames.find((name) => refusal.startsWith(`${name}:`));
  return field ? cliFields[field].label + refusal.slice(field.length) : refusal.replace(/^name:/, 'Name:');
}
