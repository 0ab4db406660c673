import { type ReactNode, useEffect, useState } from 'react';
import { formatSize } from '../../app/quantities';
import { ago } from '../agents/wording';
import { useAnswer } from '../engine/use-answer';

/** Listing reads the CLI's records, so it waits for a pause in typing the folder. */
const TYPING_REST_MS = 250;

interface Props {
  readonly kind: string;
  readonly machine: string | null;
  readonly cwd: string;
  readonly account: string | undefined;
  readonly chosen: string | undefined;
  readonly choose: (conversation: string | undefined) => void;
}

export function ConversationChoice({ kind, machine, cwd, account, chosen, choose }: Props): ReactNode {
  const [rested, setRested] = useState(cwd);
  useEffect(() => {
    const timer = setTimeout(() => setRested(cwd), TYPING_REST_MS);
    return () => clearTimeout(timer);
  }, [cwd]);
  // A half-typed folder has no conversations. Starting the agent reports a folder that is really wrong.
  const { value: conversations = [] } = useAnswer('conversations.recent', { kind, machine, cwd: rested, account });
  if (conversations.length === 0 || rested !== cwd) return null;
  return (
    <fieldset className="field">
      <legend>Conversation</legend>
      <div className="conversations">
        <label className="item">
          <input type="radio" name="conversation" checked={chosen === undefined} onChange={() => choose(undefined)} />
          Start a new one
        </label>
        {conversations.map(({ id, title, updatedAt, contextTokens }) => (
          <label key={id} className="item">
            <input type="radio" name="conversation" checked={chosen === id} onChange={() => choose(id)} />
            <span className="grow clip" title={title}>
              {title}
            </span>
            <span className="note">
              {contextTokens !== null && `${formatSize(contextTokens)} · `}
              {ago(updatedAt, Date.now())}
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
