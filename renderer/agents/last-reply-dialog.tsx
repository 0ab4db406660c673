import type { ReactNode } from 'react';
import { ErrorText } from '../controls/field';
import { Scroller } from '../controls/scroller';
import { Dialog } from '../dialogs/dialog';
import { useAnswer } from '../engine/use-answer';
import { useAgent } from '../engine/workspace';

export function LastReplyDialog({ id }: { id: string }): ReactNode {
  const agent = useAgent(id);
  const { value, error } = useAnswer('agents.lastReply', { agent: id });
  return (
    <Dialog title={`Last reply from ${agent?.name}`} width={720}>
      <Scroller className="dialog-body verbatim">
        {value === null ? 'No reply yet. Type a prompt in the pane.' : value}
        <ErrorText>{error}</ErrorText>
      </Scroller>
    </Dialog>
  );
}
