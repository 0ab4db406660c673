import { type ReactNode, useState } from 'react';
import { formatCount } from '../../app/quantities';
import { Refusal } from '../../app/refusal';
import { Button } from '../controls/button';
import { TextAreaField } from '../controls/field';
import { FormDialog } from '../dialogs/dialog';
import { call } from '../engine/connection';
import { useWorkspace } from '../engine/workspace';
import { showToast } from '../notices/toasts';
import { Checklist, useReachableAgents } from './choices';

export function BroadcastDialog(): ReactNode {
  const agents = useReachableAgents();
  const projects = useWorkspace((view) => view.projects).filter(({ folder }) =>
    agents.some(({ project }) => project === folder),
  );
  const [chosen, setChosen] = useState<string[]>([]);
  const [text, setText] = useState('');
  const chooseAll = (folder?: string): void =>
    setChosen(agents.flatMap(({ id, project }) => ((folder ?? project) === project ? id : [])));
  const send = async (): Promise<void> => {
    if (chosen.length === 0) throw new Refusal('Choose at least one agent.');
    const names = await call('messages.broadcast', { agents: chosen, text });
    showToast({
      key: 'broadcast',
      tone: 'muted',
      title: `Queued for ${formatCount(names.length, 'agent')}`,
      body: names.join(', '),
    });
  };
  const options = agents.map((agent) => ({
    value: agent.id,
    label: <span className="clip">{agent.name}</span>,
  }));

  return (
    <FormDialog title="Message several agents" action="Queue" submit={send}>
      <TextAreaField
        label="Message"
        rows={4}
        value={text}
        placeholder="Each agent gets it when that is safe."
        change={setText}
      />
      <Checklist legend="To" options={options} chosen={chosen} change={setChosen} />
      {agents.length === 0 ? (
        <p className="note">No agent takes messages. Start one first.</p>
      ) : (
        <div className="row choose-all note">
          Choose:
          <Button onClick={() => chooseAll()}>Every agent</Button>
          {projects.length > 1 &&
            projects.map(({ folder, name }) => (
              <Button key={folder} onClick={() => chooseAll(folder)}>
                {name}
              </Button>
            ))}
        </div>
      )}
    </FormDialog>
  );
}
