import { z } from 'zod';
import type { PlanChange } from '../../../app/conversation/entry';
import { type EntryReader, type Fragment, oneFile } from '../../conversation/reader';
import { toolCall } from '../shared/records/tool-call';

const parts = z.array(z.object({ text: z.string().catch('') }));
const EDITS = ['Write', 'Edit', 'MultiEdit'];

const requestUsage = z.object({
  model: z.string().catch('unknown'),
  prompt_tokens_details: z.object({ cached_tokens: z.number() }).catch({ cached_tokens: 0 }),
});

export const callState = z.object({
  toolCallId: z.string(),
  status: z.string(),
  toolCall: z.object({ function: z.object({ name: z.string() }) }),
  parsedArgs: z.record(z.string(), z.unknown()).catch({}),
  output: z.array(z.object({ content: z.string() })).catch([]),
});

/** One message of Continue's history. */
export const item = z.object({
  message: z.object({
    role: z.string(),
    content: z.union([z.string(), parts.transform((all) => all.map(({ text }) => text).join(''))]).catch(''),
    usage: requestUsage.nullable().catch(null),
  }),
  toolCallStates: z.array(callState).catch([]),
  conversationSummary: z.string().optional(),
});
type ToolCall = z.infer<typeof callState>;
export type Item = z.infer<typeof item>;

/** A line of the record that Bellows keeps, since a compaction empties Continue's own file. */
const recorded = z.object({ at: z.number(), added: z.array(item), ended: z.array(callState), midTurn: z.boolean() });

function fragmentsOf({ message, toolCallStates, conversationSummary }: Item, midTurn: boolean): Fragment[] {
  if (conversationSummary !== undefined) {
    const cause = midTurn ? 'automatic' : 'command';
    return [{ kind: 'compaction', before: null, after: null, cause, summary: conversationSummary }];
  }
  const { role, content: text } = message;
  const said: Fragment[] = text && (role === 'user' || role === 'assistant') ? [{ kind: role, text }] : [];
  return [...said, ...toolCallStates.map(callOf)];
}

function callOf({ toolCallId: id, toolCall: call, parsedArgs: input }: ToolCall): Fragment {
  const { name } = call.function;
  const changed = EDITS.includes(name) ? [input.file_path ?? input.filepath] : [];
  return toolCall(id, name, input, changed, name === 'Checklist' ? checklist(input.checklist) : undefined);
}

/** Continue's to-do list is Markdown. */
function checklist(markdown: unknown): PlanChange {
  const items = [...String(markdown).matchAll(/^[ \t]*[-*] \[([ x])] (.*)/gim)];
  return {
    kind: 'list',
    steps: items.map(([, mark, text = '']) => ({ text, status: mark === ' ' ? 'pending' : 'done' })),
  };
}

function resultOf({ toolCallId: id, status, output }: ToolCall): Fragment {
  return { kind: 'tool-result', id, text: output.map(({ content }) => content).join('\n'), failed: status !== 'done' };
}

export const entries: EntryReader = {
  markers: ['"added"'],
  outlineMarkers: ['"conversationSummary"'],
  read(record) {
    const line = recorded.safeParse(record).data;
    if (!line) return null;
    const said = line.added.flatMap((each) => fragmentsOf(each, line.midTurn));
    return { at: line.at, fragments: [...said, ...line.ended.map(resultOf)] };
  },
  files: oneFile,
};
