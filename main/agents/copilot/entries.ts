import type { EntryReader, Fragment } from '../../conversation/reader';
import { COMPACTION_MARKER, compactionOf, EVENT_MARKERS, type Event, eventLine, isUsersOwn, outcomeOf } from './events';
import { unguarded } from './screen';

const WRITERS = ['create', 'edit'];
const PATCHED_FILE = /^\*\*\* (?:Add|Update|Delete) File: (.+)$/gm;

export const entries: EntryReader = {
  markers: EVENT_MARKERS,
  outlineMarkers: [COMPACTION_MARKER],
  read(record) {
    const event = eventLine.safeParse(record).data;
    return event && !event.agentId ? { at: event.timestamp, fragments: fragmentsOf(event) } : null;
  },
  files: async (_place, path) => [{ path, length: null }],
};

function fragmentsOf(event: Event): Fragment[] {
  switch (event.type) {
    case 'user.message':
      return isUsersOwn(event) ? [{ kind: 'user', text: unguarded(event.data.content) }] : [];
    case 'tool.execution_start':
      return [toolCall(event)];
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
      if (!outcome) return [];
      return [{ kind: 'cut-short', text: outcome.kind === 'interrupted' ? 'Interrupted' : outcome.reason }];
    }
  }
}

function toolCall({ data }: Event<'tool.execution_start'>): Fragment {
  const { toolCallId: id, toolName: name, arguments: given } = data;
  const input = typeof given === 'string' ? { given } : given;
  const texts = [input.command, input.pattern, input.path, ...Object.values(input)].filter(
    (v) => typeof v === 'string',
  );
  const patch = name === 'apply_patch' ? texts.join('\n') : '';
  const patched = [...patch.matchAll(PATCHED_FILE)].map(([, file = '']) => file);
  const files = WRITERS.includes(name) && typeof input.path === 'string' ? [input.path] : patched;
  const [summary = ''] = (files.join(', ') || (texts[0] ?? '')).split('\n', 1);
  return { kind: 'tool-call', id, name, summary, files };
}
