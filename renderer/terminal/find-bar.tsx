import type { SearchAddon } from '@xterm/addon-search';
import { ChevronDown, ChevronUp, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { IconButton } from '../controls/button';
import { closeTool, useFocusRequest } from '../panes/pane-state';

export function FindBar({ id, search }: { id: string; search: SearchAddon }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState('');
  const [found, setFound] = useState(true);
  useEffect(() => input.current?.focus(), []);
  const earlier = (wanted = text): void => setFound(search.findPrevious(wanted) || wanted === '');
  const later = (): void => setFound(search.findNext(text) || text === '');
  const close = (): void => {
    closeTool();
    useFocusRequest.setState(id, true);
  };
  return (
    <div className="floating find-bar">
      <input
        ref={input}
        aria-label="Find in the terminal"
        aria-invalid={!found}
        placeholder="Find"
        value={text}
        onChange={(event) => {
          setText(event.target.value);
          earlier(event.target.value);
        }}
        onKeyDown={(event) => {
          if (event.key === 'Escape') close();
          else if (event.key === 'Enter') (event.shiftKey ? later : earlier)();
        }}
      />
      {!found && (
        <span className="note" role="status">
          No match
        </span>
      )}
      <IconButton icon={ChevronUp} label="Earlier match" onClick={() => earlier()} />
      <IconButton icon={ChevronDown} label="Later match" onClick={later} />
      <IconButton icon={X} label="Close" onClick={close} />
    </div>
  );
}
