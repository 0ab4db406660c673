import { z } from 'zod';
import { cutShort, type EntryReader, type Fragment, oneFile } from '../../conversation/reader';
import { toolCall } from '../shared/records/tool-call';
import { content, outcomeOf, type Reply, reply, textOf } from './messages';

const WRITERS = ['edit', 'write'];

const message = z.discriminatedUnion('role', [
  reply,
  z.object({ role: z.literal('user'), content }),
  z.object({ role: z.literal('toolResult'), toolCallId: z.string(), content, isError: z.boolean().catch(false) }),
]);
const placed = z.object({ timestamp: z.iso.datetime(), parentId: z.string().nullable() });
const line = z.discriminatedUnion('type', [
  placed.extend({ type: z.literal('message'), message }),
  placed.extend({ type: z.literal('compaction'), summary: z.string(), tokensBefore: z.number() }),
  placed.extend({ type: z.literal('session_info'), name: z.string() }),
]);

export const entries: EntryReader = {
  markers: ['"type":"message"', '"type":"compaction"', '"type":"session_info"'],
  outlineMarkers: ['"role":"user"', '"type":"compaction"'],
  read(record) {
    const entry = line.safeParse(record).data;
    if (!entry) return null;
    const prompted = entry.type === 'message' && entry.message.role === 'user';
    const follows = prompted ? (entry.parentId ?? 'start') : undefined;
    return { at: Date.parse(entry.timestamp), fragments: fragmentsOf(entry), follows };
  },
  files: oneFile,
};

function fragmentsOf(entry: z.infer<typeof line>): Fragment[] {
  if (entry.type === 'session_info') return [{ kind: 'title', text: entry.name, chosen: true }];
  if (entry.type === 'compaction') {
    // The record does not say who asked for it.
    return [{ kind: 'compaction', before: entry.tokensBefore, after: null, cause: 'command', summary: entry.summary }];
  }
  const said = entry.message;
  if (said.role === 'assistant') return replyFragments(said);
  const text = textOf(said.content);
  return [
    said.role === 'user'
      ? { kind: 'user', text }
      : { kind: 'tool-result', id: said.toolCallId, text, failed: said.isError },
  ];
}

function replyFragments(said: Reply): Fragment[] {
  const fragments = said.content.flatMap((block): Fragment[] => {
    if (block.type === 'text') return block.text.trim() ? [{ kind: 'assistant', text: block.text }] : [];
    const { id, name, arguments: input } = block;
    return [toolCall(id, name, input, WRITERS.includes(name) ? [input.path] : [])];
  });
  return [...fragments, ...cutShort(outcomeOf(said))];
}
