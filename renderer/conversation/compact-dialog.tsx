import './dialogs.css';
import { type ReactNode, useState } from 'react';
import { isAtWork } from '../../app/agent/state';
import { accountsFor } from '../../app/machines';
import type { AgentView } from '../../app/protocol/views';
import { carriesOver } from '../../app/support';
import { AccountChoice } from '../accounts/account-choice';
import { Field, TextAreaField } from '../controls/field';
import { FormDialog } from '../dialogs/dialog';
import { call } from '../engine/connection';
import { useAnswer } from '../engine/use-answer';
import { useAgent, useKind, useWorkspace } from '../engine/workspace';
import { showTab } from '../panes/pane-state';
import { recall, remember } from '../panes/remembered';
import { draftKey } from './composer';
import { compactInstructions } from './slash-commands';

interface Wish {
  readonly instructions?: string;
  readonly carryOver?: boolean;
}

export function CompactDialog({ agent: id, ...wish }: Wish & { agent: string }): ReactNode {
  const agent = useAgent(id);
  return agent && <CompactForm agent={agent} {...wish} />;
}

function CompactForm({ agent, ...wish }: Wish & { agent: AgentView }): ReactNode {
  const kind = useKind(agent.kind);
  const detected = useAnswer('kinds.detect', { versions: false, machine: agent.machine }).value;
  const kinds = useWorkspace((view) => view.kinds).filter(
    ({ kind, capabilities }) =>
      kind === agent.kind ||
      (carriesOver(capabilities) && detected?.some((found) => found.kind === kind && found.path !== null)),
  );
  const offers = kind?.capabilities.offers;
  const limited = agent.state === 'limited';
  // Compacting in place asks the model, which an account at its limit cannot.
  const [carryOver, setCarryOver] = useState(wish.carryOver ?? limited);
  const [instructions, setInstructions] = useState(wish.instructions ?? '');
  const [target, setTarget] = useState({ to: agent.kind, account: agent.account });
  const [interrupt, setInterrupt] = useState(false);
  const hasAccounts = useWorkspace((view) => accountsFor(view, target.to, agent.machine).length > 0);
  const busy = isAtWork(agent.state);
  const takesText = carryOver || kind?.capabilities.instructions === true;

  async function submit(): Promise<void> {
    const request = { agent: agent.id, instructions: (takesText && instructions.trim()) || undefined };
    if (!carryOver) await call('compaction.request', request);
    else {
      await call('carryOver.request', { ...request, ...target, interrupt: busy && interrupt });
      const converses = kinds.find((each) => each.kind === target.to)?.capabilities.compaction;
      showTab(agent.id, converses ? 'conversation' : 'terminal');
    }
    // The command stays in the composer until it has been carried out, so that cancelling loses nothing.
    if (compactInstructions(recall(draftKey(agent.id))) === wish.instructions) remember(draftKey(agent.id), '');
  }

  return (
    <FormDialog title={`Compact ${agent.name}`} action={carryOver ? 'Carry over' : 'Compact'} submit={submit}>
      <div className="choices" role="radiogroup" aria-label="How to compact">
        {offers !== 'carry-over' && (
          <Choice name="how" title="In place" checked={!carryOver} choose={() => setCarryOver(false)}>
            Its model writes a summary, and this conversation goes on.
          </Choice>
        )}
        <Choice name="how" title="Into a new conversation" checked={carryOver} choose={() => setCarryOver(true)}>
          No model call. It can move to another CLI or account.
        </Choice>
      </div>
      {carryOver && (
        <>
          <div className="choices">
            <Field label="Continue in">
              {(id) => (
                <select
                  id={id}
                  value={target.to}
                  onChange={({ target: { value: to } }) =>
                    setTarget({ to, account: to === agent.kind ? agent.account : to })
                  }
                >
                  {kinds.map(({ kind, title }) => (
                    <option key={kind} value={kind}>
                      {title}
                    </option>
                  ))}
                </select>
              )}
            </Field>
            {hasAccounts && (
              <Field label="Account">
                {(id) => (
                  <AccountChoice
                    id={id}
                    kind={target.to}
                    machine={agent.machine}
                    value={target.account}
                    onChange={(account) => setTarget({ ...target, account })}
                  />
                )}
              </Field>
            )}
          </div>
          {limited && target.to === agent.kind && (
            <p className="caution">Its present account is at its limit. Choose another CLI or account to go on now.</p>
          )}
          <dl className="facts">
            <dt>Travels</dt>
            <dd>
              {offers
                ? 'The text on its screen, and the branch.'
                : 'The title, first request, newest messages, open plan, files changed and branch. You can edit it before it goes.'}
            </dd>
            <dt>Does not travel</dt>
            <dd>
              {offers
                ? 'Anything that has scrolled away. The CLI is ended at once, even if it is working.'
                : 'Tool output, images and reasoning. The whole conversation stays in the archive.'}
            </dd>
          </dl>
        </>
      )}
      {takesText && (
        <TextAreaField
          label={carryOver ? 'Note to lead the summary (optional)' : 'Instructions (optional)'}
          rows={2}
          value={instructions}
          change={setInstructions}
        />
      )}
      {!takesText && instructions.trim() !== '' && (
        <p className="caution" role="status">
          {kind?.title} takes no instructions for compacting in place, so yours would be left out. A new conversation
          can carry them.
        </p>
      )}
      {busy && !carryOver && <p className="note">It will be compacted when this turn ends.</p>}
      {busy && carryOver && (
        <div className="choices" role="radiogroup" aria-label="It is in the middle of a turn">
          <Choice name="when" title="Wait" checked={!interrupt} choose={() => setInterrupt(false)}>
            Move when this turn ends.
          </Choice>
          <Choice name="when" title="Interrupt" checked={interrupt} choose={() => setInterrupt(true)}>
            Stop this turn and move now.
          </Choice>
        </div>
      )}
    </FormDialog>
  );
}

interface ChoiceProps {
  readonly name: string;
  readonly title: string;
  readonly checked: boolean;
  readonly choose: () => void;
  readonly children: ReactNode;
}

function Choice({ name, title, checked, choose, children }: ChoiceProps): ReactNode {
  return (
    <label className="option-card">
      <input type="radio" name={name} checked={checked} onChange={choose} />
      <b>{title}</b>
      <span className="note">{children}</span>
    </label>
  );
}
