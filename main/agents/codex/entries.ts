import { z } from 'zod';
import { blocksAfter } from '../../conversation/lines';
import type { ConversationFile, EntryReader, Fragment, Reading } from '../../conversation/reader';
import { openTranscript } from '../../conversation/transcript';
import { parseJson } from '../../machines/json-lines';
import type { Place } from '../adapter';
import { planCall, toolItems } from './entries-tools';
import { findSegment } from './rollout-files';
import { envelope, innermost, parseRecord } from './rollout-records';

const text = z.string();

function said(words: string): Fragment[] {
  return words.trim() ? [{ kind: 'assistant', text: words }] : [];
}

/** By innermost `type`: the records of which a conversation needs more than `parseRecord` keeps. */
const bodies: Readonly<Record<string, z.ZodType<Fragment[]>>> = {
  ...toolItems,
  function_call: planCall,
  custom_tool_call: planCall,
  AgentMessage: z
    .object({ content: z.array(z.object({ text: text.default('') })) })
    .transform(({ content }) => said(content.map((part) => part.text).join(''))),
  agent_message: z.object({ message: text }).transform(({ message }) => said(message)),
  compacted: z
    .object({ message: text.default('') })
    .transform(({ message }): Fragment[] => [
      { kind: 'compaction', before: null, after: null, cause: 'automatic', summary: message || null },
    ]),
};

function ofTurn(json: unknown): Fragment[] {
  const record = parseRecord(json);
  switch (record?.kind) {
    case 'prompt':
      return [{ kind: 'user', text: record.text.trim() || '[Image]' }];
    case 'turn-started':
      return [{ kind: 'turn', prompted: record.attributed }];
    case 'turn-aborted':
      return [{ kind: 'cut-short', text: 'Interrupted' }];
    case 'turn-completed':
      return record.error === null ? [] : [{ kind: 'cut-short', text: record.error }];
    case 'count':
      return record.total === null ? [] : [{ kind: 'size', tokens: record.total, measured: record.measured }];
    default:
      return [];
  }
}

function read(json: unknown): Reading | null {
  const { data } = envelope.safeParse(json);
  if (!data) return null;
  const { type, body } = innermost(data);
  const fragments = Object.hasOwn(bodies, type) ? bodies[type]?.safeParse(body).data : ofTurn(json);
  return fragments?.length ? { at: data.timestamp, fragments } : null;
}

const opening = z.object({
  payload: z.object({ history_base: z.object({ thread_id: text, end_byte_offset: z.int() }) }),
});

/** The rollout that a fork or a rewind builds on, up to where it left it. */
async function baseOf(place: Place, path: string): Promise<ConversationFile | null> {
  const { value: block } = await blocksAfter(await openTranscript(place.machine, [{ path, length: null }]), 0).next();
  const first = block?.bytes.subarray(0, block.bytes.indexOf('\n')).toString() ?? '';
  const base = opening.safeParse(parseJson(first)).data?.payload.history_base;
  const found = base && (await findSegment(place, base.thread_id));
  return found ? { path: found.path, length: base.end_byte_offset } : null;
}

async function files(place: Place, transcript: string): Promise<ConversationFile[]> {
  const found: ConversationFile[] = [];
  let file: ConversationFile | null = { path: transcript, length: null };
  while (file && !found.some(({ path }) => path === file?.path)) {
    found.unshift(file);
    file = await baseOf(place, file.path);
  }
  return found;
}

export const entries: EntryReader = {
  markers: ['"event_msg"', '"compacted"', 'update_plan'],
  outlineMarkers: ['"compacted"'],
  read,
  files,
};
