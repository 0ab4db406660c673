import { Undo2 } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { IconButton } from '../controls/button';
import { ErrorText } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { call } from '../engine/connection';
import { useAnswer } from '../engine/use-answer';

/** The chat's API key, which can be replaced or removed, and never seen again. */
export function KeySetting(): ReactNode {
  const id = useId();
  const [draft, setDraft] = useState('');
  const [saves, setSaves] = useState(0);
  const { value: stored } = useAnswer('chat.hasKey', {}, saves);
  const { error, run } = useAttempt();

  function save(key: string | null): void {
    run(async () => {
      await call('chat.setKey', { key });
      setDraft('');
      setSaves(saves + 1);
    });
  }
  function saveDraft(): void {
    if (draft.trim() !== '') save(draft);
  }
  function onKeyDown({ key }: KeyboardEvent): void {
    if (key === 'Enter' || key === 'Escape') saveDraft();
  }

  return (
    <div className="setting">
      <div>
        <label htmlFor={id}>API key</label>
        <p className="note" id={`${id}-help`}>
          For every chat. It is kept in the secret store, and never shown again.
        </p>
        <ErrorText>{error}</ErrorText>
      </div>
      <div>
        <input
          id={id}
          type="password"
          autoComplete="off"
          aria-describedby={`${id}-help`}
          aria-invalid={error !== undefined}
          value={draft}
          placeholder={stored ? 'Paste another' : 'Paste a key'}
          onChange={(event) => setDraft(event.target.value)}
          onBlur={saveDraft}
          onKeyDown={onKeyDown}
        />
        <p className="note source">{stored ? 'A key is stored' : 'None, so OPENAI_API_KEY is used'}</p>
      </div>
      {stored && <IconButton icon={Undo2} label="Remove the API key" onClick={() => save(null)} />}
    </div>
  );
}
