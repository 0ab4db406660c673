import { z } from 'zod';
import type { Usage } from '../../../app/agent/signals';
import { oneLine } from '../../../app/conversation/excerpt';
import { type EntryReader, type Fragment, oneFile, type Reading } from '../../conversation/reader';
import { lenient } from '../shared/records/lenient';
import { withoutGuard } from './keep-as-text';
import { callOf, functionCall, parts, textOf, toolResults } from './parts';

/** What Gemini has the model say after a summary. Copies of the messages that it keeps follow, up to a `$patch`. */
const THANKS = 'Got it. Thanks for the additional context!';
const SUMMARY = /<state_snapshot>.*<\/state_snapshot>\W*$/s;
/** What Gemini itself says in the user's name. */
const NOT_THE_USER = /^(<(session|hook)_context>|System: |I ran the following shell command:)/;

const count = z.number().nonnegative().catch(0);
const head = z.object({ id: z.string(), timestamp: z.iso.datetime().transform(Date.parse) });
const userMessage = head.extend({ type: z.literal('user'), content: parts, displayContent: lenient(parts) });
const reply = head.extend({
  type: z.literal('gemini'),
  content: z.string(),
  model: z.string().catch('unknown'),
  tokens: lenient(z.object({ input: count, output: count, cached: count, thoughts: count, tool: count, total: count })),
  toolCalls: z.array(functionCall.extend({ status: z.string() })).catch([]),
});
export type Reply = z.infer<typeof reply>;

type Tokens = Omit<NonNullable<Reply['tokens']>, 'total'>;

/** Gemini counts cached tokens in the input, and thoughts apart from the output. */
export function usageOf({ input, output, cached, thoughts, tool }: Tokens): Usage {
  return { input: Math.max(0, input - cached) + tool, cacheWrite: 0, cacheRead: cached, output: output + thoughts };
}

/** A line of a transcript. A reply is written again as its tool calls are made, and as they end. */
const line = z.union([
  userMessage,
  reply,
  head
    .extend({ type: z.literal('gemini'), content: parts.refine((said) => textOf(said) === THANKS) })
    .transform(({ timestamp }) => ({ type: 'compacted' as const, timestamp })),
  head
    .extend({ type: z.literal('info'), content: z.literal('Request cancelled.') })
    .transform(({ timestamp }) => ({ type: 'cancelled' as const, timestamp })),
  head.extend({ type: z.literal('error'), content: z.string().transform(oneLine) }),
  z
    .object({ $set: z.object({ summary: lenient(z.string()) }) })
    .transform(({ $set }) => ({ type: 'set' as const, ...$set })),
  z.object({ $patch: z.object({}) }).transform(() => ({ type: 'patch' as const })),
  z.object({ $rewindTo: z.string() }).transform(({ $rewindTo }) => ({ type: 'rewind' as const, id: $rewindTo })),
]);
export type Line = z.infer<typeof line>;

export const readRecord = (record: unknown): Line | undefined => line.safeParse(record).data;

export const USER_MARKER = '"type":"user"';
export const REPLY_MARKER = '"type":"gemini"';
export const MARKERS = [USER_MARKER, REPLY_MARKER, '"type":"info"', '"type":"error"', '{"$'];

/** The user's own words, if the line has any. Later parts hold attached files. */
export function promptOf(message: Line | undefined): string | null {
  if (message?.type !== 'user') return null;
  const text = (message.displayContent ?? message.content)[0]?.text ?? '';
  return text === '' || NOT_THE_USER.test(text) || SUMMARY.test(text) ? null : withoutGuard(text);
}

function fragmentsOfUser(message: z.infer<typeof userMessage>): Fragment[] {
  const text = promptOf(message);
  if (text !== null) return [{ kind: 'user', text }];
  const summary = SUMMARY.exec(textOf(message.content))?.[0];
  // The cause is not recorded. Bellows has its own record of those that it saw.
  if (summary) return [{ kind: 'compaction', before: null, after: null, cause: 'command', summary }];
  return toolResults(message.content);
}

function fragmentsOfReply({ content, tokens, toolCalls }: Reply): Fragment[] {
  if (toolCalls.length > 0) return toolCalls.every(({ status }) => status === 'scheduled') ? toolCalls.map(callOf) : [];
  const said: Fragment[] = content.trim() ? [{ kind: 'assistant', text: content.trim() }] : [];
  return tokens ? [...said, { kind: 'size', tokens: tokens.total, measured: true }] : said;
}

function readingOf(line: Line): Reading {
  const at = 'timestamp' in line ? line.timestamp : undefined;
  switch (line.type) {
    case 'user':
      return { at, fragments: fragmentsOfUser(line), follows: line.id };
    case 'gemini':
      return { at, fragments: fragmentsOfReply(line) };
    case 'cancelled':
      return { at, fragments: [{ kind: 'cut-short', text: 'Interrupted' }] };
    case 'error':
      return { at, fragments: [{ kind: 'cut-short', text: line.content }] };
    case 'set':
      return { at, fragments: line.summary ? [{ kind: 'title', text: line.summary, chosen: false }] : [] };
    case 'rewind':
      return { at, fragments: [], follows: line.id };
    case 'compacted':
      return { at, fragments: [], copies: 'start' };
    case 'patch':
      return { at, fragments: [], copies: 'end' };
  }
}

export const entries: EntryReader = {
  markers: [USER_MARKER, REPLY_MARKER, '"type":"info"', '"type":"error"', '"summary":'],
  outlineMarkers: [USER_MARKER, THANKS, '{"$patch"', '{"$rewindTo"'],
  read(record) {
    const line = readRecord(record);
    return line ? readingOf(line) : null;
  },
  files: oneFile,
};
