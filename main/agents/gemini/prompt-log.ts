import { z } from 'zod';
import { isPromptOf } from '../../../app/queue/message-text';
import { parseJson, readJsonLines } from '../../machines/json-lines';
import type { Place } from '../adapter';
import { withoutGuard } from './keep-as-text';
import { type StoredConversation, storedConversations } from './locations';
import { promptOf, readRecord, USER_MARKER } from './records';

/** Gemini may choose a model, or compact, between taking a prompt and recording it. */
const RECORDED_WITHIN = 120_000;
/** File times come from a coarser clock. */
const CLOCK_SLACK = 2000;

const entry = z.object({
  sessionId: z.string(),
  timestamp: z.iso.datetime().transform(Date.parse),
  message: z.string(),
});
/** Something that was entered in the working folder. `sessionId` stays that with which its process began. */
export type LogEntry = z.infer<typeof entry>;

/** Null while it is half written. */
export function parsePromptLog(text: string): LogEntry[] | null {
  return z.array(entry).safeParse(parseJson(text)).data ?? null;
}

/** The conversation that recorded this prompt. Null unless it can be no other, as when two agents got the same one. */
export async function conversationOf(
  place: Place,
  prompt: LogEntry,
  log: readonly LogEntry[],
  begunAfter: number,
): Promise<StoredConversation | null> {
  const { sessionId, message, timestamp } = prompt;
  const near = (at: number): boolean => Math.abs(at - timestamp) <= RECORDED_WITHIN;
  const same = (text: string): boolean => isPromptOf(text, withoutGuard(message)) && isPromptOf(message, text);
  if (log.some((other) => other.sessionId !== sessionId && near(other.timestamp) && same(withoutGuard(other.message))))
    return null;

  const holders = new Set<StoredConversation>();
  for (const stored of await storedConversations(place, { since: timestamp - CLOCK_SLACK })) {
    if (stored.startedAt < begunAfter) continue;
    await readJsonLines(place.machine, stored.transcript, {
      markers: [USER_MARKER],
      record(record) {
        const line = readRecord(record);
        const text = promptOf(line);
        if (line?.type === 'user' && text !== null && line.timestamp >= timestamp && near(line.timestamp) && same(text))
          holders.add(stored);
      },
    });
  }
  const [only = null, ...others] = holders;
  return others.length === 0 ? only : null;
}
