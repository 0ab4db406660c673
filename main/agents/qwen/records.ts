import { z } from 'zod';
import { type EntryReader, type Fragment, oneFile } from '../../conversation/reader';
import { withoutGuard } from '../gemini/keep-as-text';
import { callOf, parts, textOf, toolResults } from '../gemini/parts';
import { lenient } from '../shared/records/lenient';

const count = z.number().nonnegative();
const size = count.nullable().catch(null);
const message = z.object({ parts });
const system = <Name extends string, Shape extends z.ZodRawShape>(subtype: Name, payload: Shape) =>
  z.object({ type: z.literal('system'), subtype: z.literal(subtype), systemPayload: z.object(payload) });

const response = z.object({
  'event.name': z.literal('qwen-code.api_response'),
  model: z.string(),
  input_token_count: count,
  output_token_count: count,
  cached_content_token_count: count.catch(0),
  total_token_count: count.catch(0),
});
const compression = z.object({ originalTokenCount: size, newTokenCount: size, triggerReason: lenient(z.string()) });

const body = z.discriminatedUnion('type', [
  // Those with another subtype are Qwen's own, such as the news that a background task has ended.
  z.object({ type: z.literal('user'), subtype: z.literal('mid_turn_user_message').optional(), message }),
  z.object({ type: z.literal('tool_result'), message }),
  z.object({
    type: z.literal('assistant'),
    message,
    model: lenient(z.string()),
    usageMetadata: lenient(z.object({ totalTokenCount: z.number().positive() })),
    contextWindowSize: lenient(z.number().positive()),
  }),
  z.discriminatedUnion('subtype', [
    system('ui_telemetry', { uiEvent: response }),
    system('chat_compression', {
      info: compression,
      compressedHistory: z.array(message).catch([]),
    }),
    system('custom_title', { customTitle: z.string(), titleSource: lenient(z.string()) }),
    system('rewind', {}),
  ]),
]);
const head = z.object({ uuid: z.string(), parentUuid: z.string().nullish(), timestamp: z.iso.datetime() });

/** A line of a transcript. */
export type Line = z.infer<typeof body> & { readonly uuid: string; readonly parent: string; readonly at: number };

export function readRecord(record: unknown): Line | null {
  const [common, rest] = [head.safeParse(record).data, body.safeParse(record).data];
  if (!common || !rest) return null;
  return { ...rest, uuid: common.uuid, parent: common.parentUuid ?? '', at: Date.parse(common.timestamp) };
}

const OUTLINE_MARKERS = ['"type":"user"', '"chat_compression"', '"rewind"'];
export const MESSAGE_MARKERS = [...OUTLINE_MARKERS, '"type":"assistant"'];

/** The user's words come first. Later parts hold attached files and what hooks added. */
export function promptOf({ parts }: z.infer<typeof message>): string {
  return withoutGuard(parts.find(({ text }) => text !== undefined)?.text ?? '');
}

export function compactionOf({ originalTokenCount, newTokenCount, triggerReason }: z.infer<typeof compression>) {
  const cause = triggerReason === 'manual' ? 'command' : 'automatic';
  return { before: originalTokenCount, after: newTokenCount, cause } as const;
}

function fragmentsOf(line: Line): Fragment[] {
  if (line.type === 'user') return [{ kind: 'user', text: promptOf(line.message) }];
  if (line.type === 'tool_result') return toolResults(line.message.parts);
  if (line.type === 'assistant') {
    const text = textOf(line.message.parts).trim();
    const calls = line.message.parts.flatMap(({ functionCall }) => (functionCall ? callOf(functionCall) : []));
    const tokens = line.usageMetadata?.totalTokenCount;
    const size: Fragment[] = tokens ? [{ kind: 'size', tokens, measured: true }] : [];
    return text ? [{ kind: 'assistant', text }, ...calls, ...size] : [...calls, ...size];
  }
  if (line.subtype === 'custom_title') {
    return [{ kind: 'title', text: line.systemPayload.customTitle, chosen: line.systemPayload.titleSource !== 'auto' }];
  }
  if (line.subtype !== 'chat_compression') return [];
  const { info, compressedHistory } = line.systemPayload;
  return [{ kind: 'compaction', ...compactionOf(info), summary: textOf(compressedHistory[0]?.parts ?? []) || null }];
}

export const entries: EntryReader = {
  markers: [...MESSAGE_MARKERS, '"type":"tool_result"', '"custom_title"'],
  outlineMarkers: OUTLINE_MARKERS,
  read(record) {
    const line = readRecord(record);
    if (!line) return null;
    // A rewind has the same parent as the prompt that it takes back.
    const branches = line.type === 'user' || (line.type === 'system' && line.subtype === 'rewind');
    return { at: line.at, fragments: fragmentsOf(line), follows: branches ? line.parent : undefined };
  },
  files: oneFile,
};
