import { z } from 'zod';
import type { Step, ToolCall } from '../../../app/conversation/entry';
import type { EntryReader, Fragment } from '../../conversation/reader';
import { causeOf, type Happening, happening, outcomeOf, type Report } from './reports';

const WRITERS = ['edit', 'multiedit', 'write'];
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
const STATUSES: Readonly<Record<string, Step['status']>> = { in_progress: 'active', completed: 'done' };
const todos = z.array(z.object({ content: z.string(), status: z.string() }));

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
      return [toolCall(line)];
    case 'result':
      return [{ kind: 'tool-result', id: line.call, text: line.text, failed: line.failed }];
    case 'compacted':
      return line.error
        ? []
        : [{ kind: 'compaction', before: line.before, after: null, cause: causeOf(line), summary: line.text }];
    case 'ended': {
      const outcome = outcomeOf(line);
      if (outcome.kind === 'finished') return [];
      return [{ kind: 'cut-short', text: outcome.kind === 'interrupted' ? 'Interrupted' : outcome.reason }];
    }
    default:
      return [];
  }
}

function toolCall({ call: id, tool: name, input }: Report<'call'>): ToolCall {
  const { command, filePath, patchText } = input;
  const patched = typeof patchText === 'string' ? [...patchText.matchAll(PATCHED_FILE)] : [];
  const files =
    WRITERS.includes(name) && typeof filePath === 'string' ? [filePath] : patched.flatMap(([, file]) => file ?? []);
  const [subject = ''] = [command, filePath, ...files, ...Object.values(input)].filter((v) => typeof v === 'string');
  const steps = todos
    .safeParse(input.todos)
    .data?.filter(({ status }) => status !== 'cancelled')
    .map(({ content, status }): Step => ({ text: content, status: STATUSES[status] ?? 'pending' }));
  const plan = steps && ({ kind: 'list', steps } as const);
  return { kind: 'tool-call', id, name, summary: subject.split('\n', 1).join(''), files, plan };
}
