import { z } from 'zod';
import type { TurnOutcome } from '../../../app/agent/signals';
import { type EntryReader, type Fragment, oneFile } from '../../conversation/reader';
import { textBlock, toolResultBlock, toolUseBlock } from '../shared/records/content-blocks';
import { patchedFiles, toolCall } from '../shared/records/tool-call';

const count = z.number().nonnegative().catch(0);
const PROMPT = /^<user_(?:input|command)\b[^>]*>(.*)<\/user_(?:input|command)>/s;
const EDITS = ['editor'];

/** Most tools take a list of jobs, and answer each. */
const outputs = z.array(
  z.object({ result: z.string().catch(''), error: z.string().catch(''), success: z.boolean().catch(true) }),
);

const part = z.discriminatedUnion('type', [
  textBlock,
  toolUseBlock,
  toolResultBlock.extend({ content: z.union([z.string(), outputs]).catch('') }),
]);
type Part = z.infer<typeof part>;

export const message = z.object({
  id: z.string(),
  role: z.enum(['user', 'assistant']),
  ts: z.number(),
  content: z.array(part.nullable().catch(null)).catch([]),
  metadata: z.object({ displayRole: z.string() }).nullable().catch(null),
  modelInfo: z.object({ id: z.string() }).catch({ id: 'unknown' }),
  metrics: z
    .object({ inputTokens: count, outputTokens: count, cacheReadTokens: count, cacheWriteTokens: count })
    .nullable()
    .catch(null),
});
export type Message = z.infer<typeof message>;

const textOf = ({ content }: Message): string =>
  content.map((each) => (each?.type === 'text' ? each.text : '')).join('');

/** The user's own words. Cline also speaks in the user's role, without the tags. */
export function promptOf(said: Message): string | undefined {
  return said.role === 'user' ? PROMPT.exec(textOf(said))?.[1] : undefined;
}

/** How a turn ended, if this was the last of it. A reply that was cut off has no usage. */
export function outcomeOf(last: Message): TurnOutcome {
  if (last.metadata?.displayRole === 'error') return { kind: 'failed', reason: textOf(last) };
  const whole = last.metrics && !last.content.some((each) => each?.type === 'tool_use');
  return whole ? { kind: 'finished', reply: textOf(last) || null } : { kind: 'interrupted' };
}

function toolFragments(each: Part | null): Fragment[] {
  if (each?.type === 'tool_use') {
    const { id, name, input } = each;
    return [
      toolCall(
        id,
        name,
        input,
        EDITS.includes(name) ? [input.path] : name === 'apply_patch' ? patchedFiles(input.input) : [],
      ),
    ];
  }
  if (each?.type !== 'tool_result') return [];
  const { tool_use_id: id, content, is_error } = each;
  if (typeof content === 'string') return [{ kind: 'tool-result', id, text: content, failed: is_error }];
  const text = content.flatMap(({ result, error }) => [result, error].filter(Boolean)).join('\n');
  return [{ kind: 'tool-result', id, text, failed: is_error || content.some(({ success }) => !success) }];
}

function fragmentsOf(said: Message): Fragment[] {
  if (said.metadata?.displayRole === 'error') return [{ kind: 'cut-short', text: textOf(said) }];
  const text = said.role === 'user' ? promptOf(said)?.trim() : textOf(said);
  return [...(text ? [{ kind: said.role, text }] : []), ...said.content.flatMap(toolFragments)];
}

/** A line of the record that Bellows keeps, since Cline rewrites its own file whole. */
const recorded = z.union([
  z.object({ message }),
  z.object({ at: z.number(), cause: z.enum(['command', 'automatic']), summary: z.string().nullable() }),
]);

export const entries: EntryReader = {
  markers: ['"key"'],
  outlineMarkers: ['"cause"'],
  read(record) {
    const line = recorded.safeParse(record).data;
    if (!line) return null;
    if ('message' in line) return { at: line.message.ts, fragments: fragmentsOf(line.message) };
    const { at, cause, summary } = line;
    return { at, fragments: [{ kind: 'compaction', before: null, after: null, cause, summary }] };
  },
  files: oneFile,
};
