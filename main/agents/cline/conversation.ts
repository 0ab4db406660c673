import { z } from 'zod';
import { parseJson } from '../../machines/json-lines';
import type { Observation } from '../adapter';
import { openRecord } from '../shared/records/keyed-record';
import { conversationFile, dataPath, MESSAGES } from './locations';
import { isInTurn, type Manifest, readManifest } from './manifest';
import { type Message, message, outcomeOf, promptOf, requestOf } from './messages';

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
  const { machine, emit } = observation;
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

  function report(said: Message): void {
    const { ts: at, metrics } = said;
    const text = promptOf(said);
    const request = requestOf(said);
    record.add(said.id, { message: said });
    if (text !== undefined) emit({ type: 'prompt', text, at });
    if (!request || !metrics) return;
    emit({ type: 'model', name: request.model, window: null, ceiling: null, at });
    emit({ type: 'request', request, at });
    emit({ type: 'context', tokens: metrics.inputTokens, estimated: false, at });
  }

  async function countSubagents(): Promise<void> {
    for (const name of await machine.list(dataPath(observation, 'sessions', id))) {
      if (!name.endsWith(MESSAGES) || name === `${id}${MESSAGES}`) continue;
      for (const said of await newMessages(dataPath(observation, 'sessions', id, name))) {
        const request = requestOf(said);
        if (request) emit({ type: 'request', request, at: said.ts });
      }
    }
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
    await countSubagents();
    const manifest = await readManifest(observation, id);
    // Only if no turn ran on either side of the reading is the last message the end of one.
    const atRest = [before, manifest].every((each) => each && !isInTurn(each));

    const later = added.filter(({ ts }) => compaction && ts > compaction.at);
    for (const said of added.slice(0, added.length - later.length)) report(said);
    if (compaction) {
      const { at } = compaction;
      const cause = atRest ? 'command' : 'automatic';
      record.add(`compaction ${at}`, { ...compaction, cause });
      emit({ type: 'compaction-started', cause, at });
      emit({ type: 'compacted', before: null, after: null, at });
    }
    for (const said of later) report(said);

    last = added.at(-1) ?? last;
    if (last && atRest) emit({ type: 'turn-ended', outcome: outcomeOf(last), at: last.ts });
    return manifest;
  };
}
