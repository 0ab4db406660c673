import { type ReactNode, useState } from 'react';
import type { AgentView } from '../../app/protocol/views';
import { Refusal } from '../../app/refusal';
import { Field, TextAreaField } from '../controls/field';
import { FormDialog } from '../dialogs/dialog';
import { call } from '../engine/connection';
import { kindOf, liveAgents, useWorkspace } from '../engine/workspace';
import { useInstalledKinds } from '../new-agent/use-installed-kinds';
import { revealAgent } from '../panes/layout';
import { announceSent } from './git-commands';
import { useScope } from './scope';

export function ReviewDialog({ agent }: { agent: AgentView }): ReactNode {
  const view = useWorkspace();
  const { scope, offered } = useScope(agent);
  const kinds = (useInstalledKinds(undefined, agent.machine).value ?? [])
    .filter(({ path, capabilities }) => path !== null && capabilities.state)
    // Another CLI's model is the likelier to see what this one's missed.
    .sort((a, b) => Number(a.kind === agent.kind) - Number(b.kind === agent.kind));
  const others = liveAgents(view).filter(({ id, kind, state, project }) => {
    const can = kindOf(view, kind)?.capabilities;
    return id !== agent.id && project === agent.project && state !== 'exited' && (can?.state || can?.offers);
  });
  const choices = [
    ...kinds.map(({ kind, title }) => ({ key: kind, label: `A new ${title} agent`, by: { kind } })),
    ...others.map(({ id, name }) => ({ key: id, label: name, by: { agent: id } })),
  ];
  const [key, setKey] = useState('');
  const [instructions, setInstructions] = useState('');
  const choice = choices.find((each) => each.key === key) ?? choices[0];

  const ask = async (): Promise<void> => {
    if (!choice) throw new Refusal('There is nobody to ask. Start another agent in this project first.');
    const reviewer = await call('git.review', { agent: agent.id, by: choice.by, scope, instructions });
    announceSent(reviewer, 'the review');
    if ('kind' in choice.by) revealAgent(reviewer.id);
  };
  return (
    <FormDialog title={`Review the changes of ${agent.name}`} action="Ask" submit={ask}>
      <Field label="Reviewer">
        {(id) => (
          <select id={id} value={choice?.key ?? ''} onChange={(event) => setKey(event.target.value)}>
            {choices.map((each) => (
              <option key={each.key} value={each.key}>
                {each.label}
              </option>
            ))}
          </select>
        )}
      </Field>
      <TextAreaField
        label="What to look for"
        rows={2}
        value={instructions}
        placeholder="Optional"
        change={setInstructions}
      />
      <p className="note">
        It gets the diff "{offered.find((each) => each.scope === scope)?.label}".{' '}
        {kindOf(view, agent.kind)?.capabilities.state
          ? `Its findings are queued for ${agent.name} as one message.`
          : `${agent.name} takes no queued message, so the findings stay in the reviewer's pane.`}
      </p>
    </FormDialog>
  );
}
