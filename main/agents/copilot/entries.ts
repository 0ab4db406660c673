import { cutShort, type EntryReader, type Fragment, oneFile } from '../../conversation/reader';
import { patchedFiles, toolCall } from '../shared/records/tool-call';
import { COMPACTION_MARKER, compactionOf, EVENT_MARKERS, type Event, eventLine, isUsersOwn, outcomeOf } from './events';
import { unguarded } from './screen';

const WRITERS = ['create', 'edit'];

export const entries: EntryReader = {
  markers: EVENT_MARKERS,
  outlineMarkers: [COMPACTION_MARKER],
  read(record) {
    const event = eventLine.safeParse(record).data;
    return event && !event.agentId ? { at: event.timestamp, fragments: fragmentsOf(event) } : null;
  },
  files: oneFile,
};

function fragmentsOf(event: Event): Fragment[] {
  switch (event.type) {
    case 'user.message':
      return isUsersOwn(event) ? [{ kind: 'user', text: unguarded(event.data.content) }] : [];
    case 'tool.execution_start':
      return [callOf(event)];
    case 'tool.execution_complete': {
      const { toolCallId: id, success, result, error } = event.data;
      return [{ kind: 'tool-result', id, text: result?.content ?? error?.message ?? '', failed: !success }];
    }
    case 'assistant.message':
      return event.data.content ? [{ kind: 'assistant', text: event.data.content }] : [];
    case 'session.compaction_complete':
      if (!event.data.success) return [];
      return [{ kind: 'compaction', ...compactionOf(event), summary: event.data.summaryContent ?? null }];
    default: {
      const outcome = outcomeOf(event);
      if (outcome?.kind === 'finished') return outcome.reply ? [{ kind: 'assistant', text: outcome.reply }] : [];
      return outcome ? cutShort(outcome) : [];
    }
  }
}

function callOf({ data }: Event<'tool.execution_start'>): Fragment {
  const { toolCallId: id, toolName: name, arguments: given } = data;
  const input = typeof given === 'string' ? { given } : given;
  const patched = name === 'apply_patch' ? Object.values(input).flatMap(patchedFiles) : [];
  return toolCall(id, name, input, WRITERS.includes(name) ? [input.path] : patched);
}
