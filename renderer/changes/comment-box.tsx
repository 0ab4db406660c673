import { X } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { IconButton } from '../controls/button';
import { type Anchor, setComment } from './comments';

interface Props {
  readonly agent: string;
  readonly anchor: Anchor;
  readonly text: string;
  readonly editing: boolean;
  readonly edit: (editing: boolean) => void;
  /** The user has finished with the keyboard, which goes back to the diff. */
  readonly done: () => void;
}

export function CommentBox({ agent, anchor, text, editing, edit, done }: Props): ReactNode {
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => void (editing && box.current?.focus()), [editing]);
  // A box that scrolls out of the page gets no blur, and would take the keyboard back when it returns.
  const leave = useEffectEvent(() => edit(false));
  useEffect(() => () => leave(), []);
  return (
    <div className="line-comment row">
      <textarea
        ref={box}
        aria-label={`Comment on line ${anchor.line}`}
        placeholder="Comment. Enter keeps it, Shift+Enter starts a line."
        rows={text.split('\n').length}
        value={text}
        onChange={(event) => setComment(agent, anchor, event.target.value)}
        onFocus={() => edit(true)}
        onBlur={() => edit(false)}
        onKeyDown={(event) => {
          const finishes = event.key === 'Escape' || (event.key === 'Enter' && !event.shiftKey);
          if (!finishes || event.nativeEvent.isComposing) return;
          event.preventDefault();
          done();
        }}
      />
      <IconButton icon={X} label="Delete this comment" onClick={() => setComment(agent, anchor, '')} />
    </div>
  );
}
