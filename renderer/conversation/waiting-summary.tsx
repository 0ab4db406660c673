import { type ReactNode, useState } from 'react';
import { messageOf } from '../../app/refusal';
import { Button } from '../controls/button';
import { ErrorText } from '../controls/field';
import { call } from '../engine/connection';
import { act, showToast } from '../notices/toasts';

export function WaitingSummary({ agent, summary }: { agent: string; summary: string }): ReactNode {
  // While the user types, the engine's copy trails theirs.
  const [typed, setTyped] = useState<string>();
  const [error, setError] = useState<string>();
  const text = typed ?? summary;

  function edit(edited: string): void {
    setTyped(edited);
    // To the engine, empty text discards the summary, which would take this box from under the user.
    if (edited.trim() === '') return;
    call('carryOver.edit', { agent, text: edited }).then(
      () => setError(undefined),
      (refusal) => setError(messageOf(refusal)),
    );
  }

  function discard(): void {
    const undo = { label: 'Undo', run: () => act('carryOver.edit', { agent, text: summary }) };
    act('carryOver.edit', { agent, text: '' }, () =>
      showToast({ key: `summary ${agent}`, tone: 'muted', title: 'Summary discarded', action: undo }),
    );
  }

  return (
    <section className="summary waiting" aria-label="Carried summary">
      <div className="row">
        <p className="grow">
          <b>Carried over.</b> <span className="note">This goes ahead of your next message. You can edit it.</span>
        </p>
        <Button look="quiet" onClick={discard}>
          Discard
        </Button>
      </div>
      <textarea
        aria-label="Summary"
        spellCheck={false}
        value={text}
        onChange={(event) => edit(event.target.value)}
        onBlur={() => (text.trim() === '' ? discard() : error === undefined && setTyped(undefined))}
      />
      <ErrorText>{error}</ErrorText>
    </section>
  );
}
