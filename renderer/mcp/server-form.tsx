import { type ReactNode, useState } from 'react';
import { definitionOf, isAddress, type McpDefinition, targetOf } from '../../app/mcp/definition';
import { HIDDEN } from '../../app/mcp/hiding';
import type { McpServerView } from '../../app/protocol/mcp';
import { splitWords } from '../../app/settings/words';
import { bindFields } from '../controls/bind-fields';
import { Button } from '../controls/button';
import { ErrorText, Field } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { call } from '../engine/connection';

const BLANK = { name: '', target: '', secrets: '' };

function formOf({ name, definition }: McpServerView): typeof BLANK {
  const [values, sign] = definition.type === 'http' ? [definition.headers, ': '] : [definition.env, '='];
  const lines = Object.entries(values).map((entry) => entry.join(sign));
  return { name, target: targetOf(definition), secrets: lines.join('\n') };
}

/** Adds a server, or edits `stored`. */
export function ServerForm({ stored, done }: { stored?: McpServerView; done?: () => void }): ReactNode {
  const [form, setForm] = useState(stored ? formOf(stored) : BLANK);
  const { busy, error, onSubmit } = useAttempt();
  const target = form.target.trim();
  const old = stored?.definition;
  // An imported address may start with a reference to a variable.
  const http = isAddress(target) || (old?.type === 'http' && target.startsWith('${'));
  const bind = bindFields(form, (field, value) => setForm({ ...form, [field]: value }));

  const submit = onSubmit(async () => {
    const typed = definitionOf(http ? target : splitWords(target), form.secrets);
    const definition: McpDefinition = typed.type === 'stdio' && old?.type === 'stdio' ? { ...old, ...typed } : typed;
    await call('mcp.save', { name: form.name, definition, replace: stored !== undefined });
    setForm(BLANK);
    done?.();
  });

  return (
    <form
      className="stored-form long-fields mcp-form"
      aria-label={stored ? `Edit ${stored.name}` : 'Add a server'}
      onSubmit={submit}
    >
      <Field label="Name">
        {(id) => <input {...bind(id, 'name')} readOnly={stored !== undefined} placeholder="github" />}
      </Field>
      <Field label="Command or address">
        {(id) => <input {...bind(id, 'target')} placeholder="npx -y some-server, or https://example.com/mcp" />}
      </Field>
      <Field label={http ? 'Headers' : 'Variables'}>
        {(id) => (
          <textarea
            {...bind(id, 'secrets')}
            rows={2}
            placeholder={`Optional. ${http ? 'Name: value' : 'NAME=value'}, one on each line. Kept in the secret store.`}
          />
        )}
      </Field>
      <div className="row">
        <Button type="submit" look="primary" aria-busy={busy}>
          {stored ? 'Save' : 'Add server'}
        </Button>
        {stored && <Button onClick={done}>Cancel</Button>}
        {stored && !error && <span className="note">Leave a {HIDDEN} to keep its value.</span>}
        <ErrorText>{error}</ErrorText>
      </div>
    </form>
  );
}
