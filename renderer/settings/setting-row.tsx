import { Undo2 } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { type Definition, definitions, type SettingKey } from '../../app/settings/definitions';
import type { Resolved, Scope } from '../../app/settings/resolve';
import { AccountChoice } from '../accounts/account-choice';
import { describeSource } from '../agents/wording';
import { IconButton } from '../controls/button';
import { ErrorText } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { call } from '../engine/connection';

interface Props {
  readonly setting: SettingKey;
  readonly label: string;
  readonly scope: Scope;
  /** What is set at this very scope. */
  readonly own: string | undefined;
  readonly inForce: Resolved<unknown>;
}

export function SettingRow({ setting, label, scope, own, inForce }: Props): ReactNode {
  const id = useId();
  const { help, reach, choices, parse }: Definition<unknown> = definitions[setting];
  const [draft, setDraft] = useState<string>();
  const { error, run } = useAttempt();
  const save = (value: string | null): void =>
    run(() => call('settings.set', { key: setting, value, scope }).then(() => setDraft(undefined)));
  const saveDraft = (): void => {
    if (draft !== undefined) save(draft.trim() === '' ? null : draft);
  };
  return (
    <div className="setting">
      <div>
        <label htmlFor={id}>{label}</label>
        <p className="note" id={`${id}-help`}>
          {help}
        </p>
        <ErrorText>{error}</ErrorText>
      </div>
      <div>
        {setting === 'account' && scope.kind ? (
          <AccountChoice id={id} kind={scope.kind} value={inForce.text} onChange={save} />
        ) : choices ? (
          <select
            id={id}
            aria-describedby={`${id}-help`}
            value={choices.find((choice) => parse(choice) === inForce.value)}
            onChange={(event) => save(event.target.value)}
          >
            {choices.map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </select>
        ) : (
          <input
            id={id}
            aria-describedby={`${id}-help`}
            aria-invalid={error !== undefined}
            value={draft ?? own ?? ''}
            placeholder={inForce.text}
            spellCheck={false}
            onChange={(event) => setDraft(event.target.value)}
            onBlur={saveDraft}
            onKeyDown={(event) => ['Enter', 'Escape'].includes(event.key) && saveDraft()}
          />
        )}
        <p className="note source">
          {inForce.text || 'Empty'}, {reach === 'app' && own !== undefined ? 'as you set it' : describeSource(inForce)}
        </p>
      </div>
      {own !== undefined && <IconButton icon={Undo2} label={`Reset ${label}`} onClick={() => save(null)} />}
    </div>
  );
}
