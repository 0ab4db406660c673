import type { ReactNode } from 'react';
import { ErrorText } from '../controls/field';
import { Dialog, ReadingBody } from '../dialogs/dialog';
import { useAnswer } from '../engine/use-answer';
import { useAgent } from '../engine/workspace';

export function LastReplyDialog({ id }: { id: string }): ReactNode {
  const agent = useAgent(id);
  const { value, error } = useAnswer('agents.lastReply', { agent: id });
  return (
    <Dialog title={`Last reply from ${agent?.name}`} width={720}>
      <ReadingBody className="verbatim">
        {value === null ? 'No reply yet. Type a prompt in the pane.' : value}
        <ErrorText>{error}</ErrorText>
      </ReadingBody>
    </Dialog>
  );
}
