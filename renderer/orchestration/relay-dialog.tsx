import { type ReactNode, useState } from 'react';
import { MAX_ROUNDS } from '../../app/orchestration/relay';
import { Refusal } from '../../app/refusal';
import { Checkbox } from '../controls/checkbox';
import { Field, TextAreaField } from '../controls/field';
import { FormDialog } from '../dialogs/dialog';
import { call } from '../engine/connection';
import { useAgent } from '../engine/workspace';
import { useReachableAgents } from './choices';

export function RelayDialog({ id: from }: { id: string }): ReactNode {
  const agent = useAgent(from);
  const others = useReachableAgents().filter(({ id }) => id !== from);
  const [form, setForm] = useState({ to: others[0]?.id ?? '', note: '', rounds: '1', back: false, now: false });
  const change = (part: Partial<typeof form>): void => setForm({ ...form, ...part });
  const start = async (): Promise<void> => {
    if (form.to === '') throw new Refusal('There is no other agent to pass them to. Start one first.');
    await call('relays.add', { ...form, from, rounds: Number(form.rounds) });
  };

  return (
    <FormDialog title={`Pass on the replies of ${agent?.name}`} action="Start" submit={start}>
      <div className="field-row">
        <Field label="To">
          {(id) => (
            <select id={id} value={form.to} onChange={(event) => change({ to: event.target.value })}>
              {others.map((other) => (
                <option key={other.id} value={other.id}>
                  {other.name}
                </option>
              ))}
            </select>
          )}
        </Field>
        <Field label="Rounds">
          {(id) => (
            <input
              id={id}
              type="number"
              min={1}
              max={MAX_ROUNDS}
              value={form.rounds}
              onChange={(event) => change({ rounds: event.target.value })}
            />
          )}
        </Field>
      </div>
      <TextAreaField
        label="Note"
        rows={2}
        value={form.note}
        placeholder="Optional. Goes ahead of each reply, as in: Find the flaws in this plan."
        change={(note) => change({ note })}
      />
      <Checkbox on={form.back} change={(back) => change({ back })}>
        Pass each answer back
      </Checkbox>
      {agent?.lastReply && (
        <Checkbox on={form.now} change={(now) => change({ now })}>
          Begin with its last reply
        </Checkbox>
      )}
    </FormDialog>
  );
}
