import { OctagonMinus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { describeCap } from '../../app/budget/caps';
import type { Cap } from '../../app/protocol/views';
import { definitions } from '../../app/settings/definitions';
import { Button } from '../controls/button';
import { ErrorText, Field } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { call } from '../engine/connection';
import { closeTool, useToolToggle } from '../panes/pane-state';
import { Popover } from '../panes/popover';
import { suggestLimit } from './standing';

interface Props {
  readonly agent: string;
  /** The cap that holds it. */
  readonly cap: Cap;
}

/** Why an agent is paused, and the way on. */
export function BudgetBanner({ agent, cap }: Props): ReactNode {
  const toggle = useToolToggle(agent, 'raise');
  const text = `Paused. ${describeCap(cap)}`;
  return (
    <>
      <OctagonMinus size={13} data-tone="danger" />
      <span className="grow clip" title={text}>
        {text}
      </span>
      <Popover
        label="Raise the cap"
        content={{ side: 'top' }}
        trigger={<Button look="primary">Raise the cap…</Button>}
        {...toggle}
      >
        <RaiseForm key={cap.key} agent={agent} cap={cap} />
      </Popover>
    </>
  );
}

function RaiseForm({ agent, cap }: Props): ReactNode {
  const [limit, setLimit] = useState(() => suggestLimit(cap));
  const { busy, error, onSubmit } = useAttempt();
  const submit = onSubmit(() => call('budget.raise', { agent, limit }).then(closeTool));
  return (
    <form className="stack" onSubmit={submit}>
      <p className="note">
        {describeCap(cap)}
        {cap.scope === 'project' && ' The new cap holds for all its agents, on later days too.'}
      </p>
      <Field label={definitions[cap.key].label}>
        {(id) => (
          <div className="row">
            <input
              id={id}
              value={limit}
              aria-invalid={error !== undefined}
              spellCheck={false}
              autoComplete="off"
              onChange={(event) => setLimit(event.target.value)}
            />
            <Button look="primary" type="submit" aria-busy={busy}>
              Raise and continue
            </Button>
          </div>
        )}
      </Field>
      <ErrorText>{error}</ErrorText>
    </form>
  );
}
