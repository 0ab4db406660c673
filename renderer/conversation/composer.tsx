import './composer.css';
import { type KeyboardEvent, type ReactNode, type Ref, useEffect, useId, useState } from 'react';
import type { SlashCommand } from '../../app/protocol/conversation';
import type { AgentView } from '../../app/protocol/views';
import { Button } from '../controls/button';
import { ErrorText } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { openDialog } from '../dialogs/dialog-state';
import { call } from '../engine/connection';
import { useAnswer } from '../engine/use-answer';
import { recall, remember, useRemembered } from '../panes/remembered';
import { MessageBox } from './message-box';
import { compactInstructions, completions } from './slash-commands';

const ORIGINS = { cli: '', command: 'Command', skill: 'Skill' };

export const draftKey = (agent: string): string => `draft ${agent}`;

interface Props {
  readonly agent: AgentView;
  readonly box: Ref<HTMLTextAreaElement>;
  readonly sent?: () => void;
  /** Esc, while no menu is open. */
  readonly escaped?: () => void;
  /** More controls, beside its button. */
  readonly children?: ReactNode;
}

export function Composer({ agent, box, sent, escaped, children }: Props): ReactNode {
  const key = draftKey(agent.id);
  const [draft, setDraft] = useRemembered(key);
  const [choice, setChoice] = useState({ draft, index: 0, dismissed: false });
  const { busy, error, run } = useAttempt();
  const menu = useId();
  const { value: commands = [] } = useAnswer('conversation.commands', { agent: agent.id }, [
    agent.kind,
    draft.startsWith('/'),
  ]);
  const { index, dismissed } = choice.draft === draft ? choice : { index: 0, dismissed: false };
  const options = dismissed ? [] : completions(draft, commands);
  const chosen = options[index];
  const goesNow = ['idle', 'failed'].includes(agent.state) && agent.queue.length === 0;
  const complete = ({ text }: SlashCommand): void => setDraft(`${text} `);

  useEffect(() => void document.getElementById(`${menu}${index}`)?.scrollIntoView({ block: 'nearest' }), [menu, index]);

  function submit(): void {
    if (busy || draft.trim() === '') return;
    const instructions = compactInstructions(draft);
    if (instructions !== null) {
      openDialog({ name: 'compact', agent: agent.id, instructions });
      return;
    }
    run(async () => {
      await call('messages.send', { agent: agent.id, text: draft });
      // What was typed while it went is the start of the next message.
      const now = recall(key);
      remember(key, now.startsWith(draft) ? now.slice(draft.length) : now);
      sent?.();
    });
  }

  function steerMenu(event: KeyboardEvent): void {
    if (!chosen && event.key === 'Escape') escaped?.();
    if (!chosen || event.shiftKey) return;
    const move = (by: number): void =>
      setChoice({ draft, dismissed, index: (index + by + options.length) % options.length });
    if (event.key === 'ArrowDown') move(1);
    else if (event.key === 'ArrowUp') move(-1);
    else if (event.key === 'Escape') setChoice({ draft, index, dismissed: true });
    else if (event.key === 'Tab' || (event.key === 'Enter' && chosen.text !== draft)) complete(chosen);
    else return;
    event.preventDefault();
  }

  return (
    <div className="composer">
      {chosen && (
        <div className="floating menu" id={menu} role="listbox" aria-label="Commands">
          {options.map((command, at) => (
            <button
              key={command.text}
              id={`${menu}${at}`}
              type="button"
              role="option"
              className="item"
              tabIndex={-1}
              aria-selected={command === chosen}
              data-selected={command === chosen}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => complete(command)}
            >
              <span>{command.text}</span>
              <span className="grow clip note">{command.description}</span>
              <span className="note">{ORIGINS[command.origin]}</span>
            </button>
          ))}
        </div>
      )}
      <ErrorText>{error}</ErrorText>
      <div className="composer-frame">
        <MessageBox
          ref={box}
          aria-label={`Message ${agent.name}`}
          aria-autocomplete="list"
          aria-controls={chosen && menu}
          aria-activedescendant={chosen && `${menu}${index}`}
          placeholder={`Message ${agent.name}, or type /`}
          value={draft}
          change={setDraft}
          submit={submit}
          onKeyDown={steerMenu}
        />
        {children}
        <Button look={draft.trim() ? 'primary' : 'plain'} aria-busy={busy} onClick={submit}>
          {goesNow ? 'Send' : 'Queue'}
        </Button>
      </div>
    </div>
  );
}
