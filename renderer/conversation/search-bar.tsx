import { ChevronDown, ChevronUp, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { MAX_MATCHES, type Source } from '../../app/protocol/conversation';
import { messageOf } from '../../app/refusal';
import { IconButton } from '../controls/button';
import { call } from '../engine/connection';

/** A search reads the whole conversation, so it waits for a pause in the typing. */
const PAUSE = 200;

type Found = { readonly query: string } & (
  | { readonly matches: readonly number[]; readonly index: number }
  | { readonly error: string }
);

interface Props {
  readonly source: Source;
  readonly initial: string;
  /** Must keep its identity. */
  readonly show: (query: string, position: number | undefined) => void;
  readonly close?: () => void;
}

function describe(found: Found | undefined): string {
  if (!found) return 'Searching…';
  if ('error' in found) return found.error;
  const { length } = found.matches;
  return length === 0 ? 'No match' : `${length - found.index} of ${length}${length === MAX_MATCHES ? '+' : ''}`;
}

export function SearchBar({ source, initial, show, close }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(initial);
  const [last, setLast] = useState<Found>();
  const query = text.trim();
  const found = last?.query === query ? last : undefined;
  const hits = found && 'matches' in found ? found : undefined;

  useEffect(() => input.current?.focus(), []);
  useEffect(() => {
    if (query === '') return;
    let current = true;
    const search = (): Promise<unknown> =>
      call('conversation.search', { source, query }).then(
        (matches) => current && setLast({ query, matches, index: 0 }),
        (error) => current && setLast({ query, error: messageOf(error) }),
      );
    const timer = setTimeout(search, PAUSE);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [source, query]);
  useEffect(() => {
    show(hits?.query ?? '', hits?.matches[hits.index]);
    return () => show('', undefined);
  }, [show, hits]);

  const step = (by: 1 | -1): void => {
    if (hits?.matches.length)
      setLast({ ...hits, index: (hits.index + by + hits.matches.length) % hits.matches.length });
  };
  return (
    <div className="conversation-search row">
      <input
        ref={input}
        aria-label="Search the conversation"
        aria-invalid={hits?.matches.length === 0}
        placeholder="Search the whole conversation"
        maxLength={1000}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === 'Escape') close?.();
          else if (event.key === 'Enter') step(event.shiftKey ? -1 : 1);
        }}
      />
      <span className="note" role="status">
        {query && describe(found)}
      </span>
      <IconButton icon={ChevronUp} label="Earlier match" onClick={() => step(1)} />
      <IconButton icon={ChevronDown} label="Later match" onClick={() => step(-1)} />
      {close && <IconButton icon={X} label="Close the search" onClick={close} />}
    </div>
  );
}
