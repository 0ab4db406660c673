import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AgentView } from '../../app/protocol/views';
import { formatCount } from '../../app/quantities';
import { Button, IconButton } from '../controls/button';
import { ErrorText } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { call } from '../engine/connection';
import { Popover } from '../panes/popover';
import { keyOf, setComment, useComments } from './comments';
import { announceSent } from './git-commands';

/** Lists every comment, since one whose line has changed is no longer in the diff. */
export function CommentsBar({ agent, hint }: { agent: AgentView; hint: boolean }): ReactNode {
  const comments = useComments(agent.id).filter(({ text }) => text.trim() !== '');
  const { busy, error, run } = useAttempt();
  if (comments.length === 0)
    return hint && <p className="changes-bar comments-bar row note">Click a line's number to comment on it.</p>;
  const count = formatCount(comments.length, 'comment');
  const send = async (): Promise<void> => {
    await call('git.comment', { agent: agent.id, comments });
    for (const comment of comments) setComment(agent.id, comment, '');
    announceSent(agent, count);
  };
  return (
    <div className="changes-bar comments-bar row">
      <Popover label="Comments" trigger={<Button look="quiet">{count}</Button>} content={{ align: 'start' }}>
        {comments.map((comment) => (
          <div key={keyOf(comment)} className="row">
            <div className="grow">
              <p className="note clip">
                {comment.path}:{comment.line}
              </p>
              <p className="verbatim">{comment.text}</p>
            </div>
            <IconButton icon={X} label="Delete this comment" onClick={() => setComment(agent.id, comment, '')} />
          </div>
        ))}
      </Popover>
      <div className="grow">
        <ErrorText>{error}</ErrorText>
      </div>
      <Button look="primary" aria-busy={busy} onClick={() => run(send)}>
        Send to {agent.name}
      </Button>
    </div>
  );
}
