import { type ReactNode, useState } from 'react';
import { capKinds } from '../../app/budget/caps';
import type { AgentView, Cap } from '../../app/protocol/views';
import { definitions } from '../../app/settings/definitions';
import { resolveSetting, type Scope } from '../../app/settings/resolve';
import { Button } from '../controls/button';
import { ErrorText, Field } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { call } from '../engine/connection';
import { useWorkspace } from '../engine/workspace';
import { closeTool } from '../panes/pane-state';
import { capFigures, capTone } from './standing';

/** The agent's caps and its project's. Nothing is saved until asked, since a half-typed cap would pause the agent. */
export function CapsForm({ agent }: { agent: AgentView }): ReactNode {
  const settings = useWorkspace((view) => view.settings);
  const [edits, setEdits] = useState<Partial<Record<Cap['key'], string>>>({});
  const { busy, error, onSubmit } = useAttempt();
  const scopes: Record<'agent' | 'project', Scope> = {
    agent: { agent: agent.id },
    project: { project: agent.project },
  };

  const save = async (): Promise<void> => {
    for (const { key, scope } of capKinds) {
      const text = edits[key]?.trim();
      if (text !== undefined) await call('settings.set', { key, value: text || 'off', scope: scopes[scope] });
    }
    closeTool();
  };

  return (
    <form className="caps stack" onSubmit={onSubmit(save)}>
      <div className="cap-fields">
        {capKinds.map(({ key, scope, unit }) => {
          const { value, text } = resolveSetting(key, settings, scopes[scope]);
          const cap = agent.caps.find((candidate) => candidate.key === key && candidate.scope === scope);
          return (
            <Field key={key} label={definitions[key].label}>
              {(id) => (
                <>
                  <input
                    id={id}
                    value={edits[key] ?? (value === null ? '' : text)}
                    placeholder={`None. Try ${unit === 'tokens' ? '2m' : '$5'}`}
                    spellCheck={false}
                    autoComplete="off"
                    onChange={(event) => setEdits({ ...edits, [key]: event.target.value })}
                  />
                  {cap && (
                    <span className="note" data-tone={capTone(cap)}>
                      {capFigures(cap)} used
                    </span>
                  )}
                </>
              )}
            </Field>
          );
        })}
      </div>
      <ErrorText>{error}</ErrorText>
      <div className="row">
        <span className="grow note">A daily budget is shared by the whole project.</span>
        <Button look="primary" type="submit" aria-busy={busy}>
          Save
        </Button>
      </div>
    </form>
  );
}
