import { z } from 'zod';
import { parseJson } from '../../machines/json-lines';
import type { Observation } from '../adapter';
import { openRecord } from '../shared/records/keyed-record';
import { conversationFile, MESSAGES, requestsPath } from './locations';
import { isInTurn, type Manifest, readManifest } from './manifest';
import { type Message, message, outcomeOf, promptOf } from './messages';
import { requestOf } from './requests';

const UNMETERED =
  "Bellows' script does not work in this Cline, so spend is a lower bound, without reasoning, compactions or subagents, and MCP servers may be missing.";

const messagesFile = z.object({ messages: z.array(z.looseObject({ id: z.unknown().optional() })) });
const compactionFile = z.object({
  updated_at: z.iso.datetime(),
  messages: z.array(
    z
      .object({ metadata: z.object({ summary: z.string(), generatedAt: z.number() }) })
      .nullable()
      .catch(null),
  ),
});

/** Reports what is new in a conversation's files, and gives its manifest. */
export type ReadConversation = () => Promise<Manifest | null>;

/** Reports the conversation that the pane has shown `since`. */
export async function openConversation(observation: Observation, id: string, since: number): Promise<ReadConversation> {
  const { machine, emit, startedAt } = observation;
  const record = await openRecord(observation, id);
  const versions = new Map<string, string>();
  const seen = new Set<unknown>();
  let last: Message | undefined;
  emit({ type: 'conversation', id, transcript: record.path, at: since });

  /** A file that is caught half written is not JSON, and changes again. */
  async function readIfChanged(path: string): Promise<unknown> {
    const info = await machine.stat(path);
    const version = `${info?.modifiedAt} ${info?.size}`;
    if (!info || versions.get(path) === version) return undefined;
    versions.set(path, version);
    return parseJson((await machine.readText(path)) ?? '');
  }

  async function newMessages(path: string): Promise<Message[]> {
    const all = messagesFile.safeParse(await readIfChanged(path)).data?.messages ?? [];
    const added = all.flatMap((each) => (seen.has(each.id) ? [] : (message.safeParse(each).data ?? [])));
    for (const each of added) seen.add(each.id);
    return added;
  }

  function report(said: Message, metered: boolean): void {
    const { id, ts: at, metrics, modelInfo } = said;
    const text = promptOf(said);
    record.add(id, { message: said });
    if (text !== undefined) emit({ type: 'prompt', text, at });
    if (!metrics) return;
    emit({ type: 'model', name: modelInfo.id, window: null, ceiling: null, at });
    emit({ type: 'context', tokens: metrics.inputTokens, estimated: false, at });
    if (metered || at < startedAt) return;
    emit({ type: 'request', request: requestOf(id, modelInfo.id, metrics), at });
    emit({ type: 'limitation', reason: UNMETERED, at });
  }

  /** The file holds only the latest, and has no summary where Cline merely dropped messages. */
  async function newCompaction(): Promise<{ at: number; summary: string | null } | null> {
    const file = compactionFile.safeParse(await readIfChanged(conversationFile(observation, id, '.compaction.json')));
    if (!file.data) return null;
    const made = file.data.messages.find(Boolean)?.metadata;
    return { at: made?.generatedAt ?? Date.parse(file.data.updated_at), summary: made?.summary ?? null };
  }

  return async () => {
    const before = await readManifest(observation, id);
    const added = await newMessages(conversationFile(observation, id, MESSAGES));
    const compaction = await newCompaction();
    // A request is noted before its reply is saved.
    const metered = added.length === 0 || (await machine.stat(requestsPath(observation))) !== null;
    const manifest = await readManifest(observation, id);
    // Only if no turn ran on either side of the reading is the last message the end of one.
    const atRest = [before, manifest].every((each) => each && !isInTurn(each));

    const later = added.filter(({ ts }) => compaction && ts > compaction.at);
    for (const said of added.slice(0, added.length - later.length)) report(said, metered);
    if (compaction) {
      const { at } = compaction;
      const cause = atRest ? 'command' : 'automatic';
      record.add(`compaction ${at}`, { ...compaction, cause });
      emit({ type: 'compaction-started', cause, at });
      emit({ type: 'compacted', before: null, after: null, at });
    }
    for (const said of later) report(said, metered);

    last = added.at(-1) ?? last;
    if (last && atRest) emit({ type: 'turn-ended', outcome: outcomeOf(last), at: last.ts });
    return manifest;
  };
}
