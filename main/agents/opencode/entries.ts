import type { ToolCall } from '../../../app/conversation/entry';
import { cutShort, type EntryReader, type Fragment } from '../../conversation/reader';
import { patchedFiles, todoList, toolCall } from '../shared/records/tool-call';
import { causeOf, type Happening, happening, outcomeOf, type Report } from './reports';

const WRITERS = ['edit', 'multiedit', 'write'];

export const entries: EntryReader = {
  markers: ['"type"'],
  outlineMarkers: ['"type":"prompt"', '"type":"compact'],
  read(record) {
    const line = happening.safeParse(record).data;
    if (!line) return null;
    return { at: line.at, fragments: fragmentsOf(line), follows: 'follows' in line ? line.follows : undefined };
  },
  // Until it has been shown in Bellows, a conversation is only in the CLI's database.
  files: async (_place, path) => (path.endsWith('.jsonl') ? [{ path, length: null }] : []),
};

function fragmentsOf(line: Happening): Fragment[] {
  switch (line.type) {
    case 'prompt':
      return [{ kind: 'user', text: line.text }];
    case 'text':
      return line.text.trim() ? [{ kind: 'assistant', text: line.text }] : [];
    case 'call':
      return [callOf(line)];
    case 'result':
      return [{ kind: 'tool-result', id: line.call, text: line.text, failed: line.failed }];
    case 'compacted':
      return line.error
        ? []
        : [{ kind: 'compaction', before: line.before, after: null, cause: causeOf(line), summary: line.text }];
    case 'ended':
      return cutShort(outcomeOf(line));
    default:
      return [];
  }
}

function callOf({ call: id, tool: name, input }: Report<'call'>): ToolCall {
  const changed = WRITERS.includes(name) ? [input.filePath] : patchedFiles(input.patchText);
  return toolCall(id, name, input, changed, todoList(input.todos));
}
