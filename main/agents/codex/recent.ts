import { z } from 'zod';
import type { RecentConversation } from '../../../app/protocol/views';
import { readJsonLines } from '../../machines/json-lines';
import type { Place } from '../adapter';
import { asTitle } from '../shared/records/labels';
import { codexHome } from './config';
import { currentRollouts, listRollouts, type RolloutFile } from './rollout-files';
import { isConversation, lastContext, readHeader, readLastRecords, readRecords } from './rollout-history';

/** Files open at once. */
const BATCH = 32;
/** A header names its folder before its bulk, so this much rules most files out. */
const GLANCE_BYTES = 4096;
/** The first prompt comes after the instructions and tools, about 100 KB. */
const FIRST_PROMPT_BYTES = 512 * 1024;

const indexEntry = z.object({ id: z.string(), thread_name: z.string() });

interface DatedFile extends RolloutFile {
  readonly updatedAt: number;
}

export async function recentConversations(place: Place, limit: number): Promise<RecentConversation[]> {
  const files = await Promise.all(
    currentRollouts(await listRollouts(place)).map(async (file) => ({
      ...file,
      updatedAt: (await place.machine.stat(file.path))?.modifiedAt ?? 0,
    })),
  );
  files.sort((a, b) => b.updatedAt - a.updatedAt);

  const found: DatedFile[] = [];
  for (let start = 0; start < files.length && found.length < limit; start += BATCH) {
    const batch = files.slice(start, start + BATCH);
    const held = await Promise.all(batch.map((file) => isHeldHere(place, file)));
    found.push(...batch.filter((_, index) => held[index]));
  }

  const names = await readNames(place);
  return Promise.all(
    found.slice(0, limit).map(async (file) => ({
      id: file.thread,
      title: asTitle(names.get(file.thread) ?? (await firstPrompt(place, file))),
      updatedAt: file.updatedAt,
      contextTokens: lastContext(await readLastRecords(place, file, Number.POSITIVE_INFINITY))?.tokens ?? null,
    })),
  );
}

/** Like Codex's own picker, this leaves out runs of `codex exec`. */
async function isHeldHere(place: Place, file: RolloutFile): Promise<boolean> {
  const glance = await place.machine.read(file.path, 0, GLANCE_BYTES);
  const header = glance?.includes(JSON.stringify(place.cwd)) ? await readHeader(place, file) : null;
  return header?.cwd === place.cwd && isConversation(header) && header.source !== 'exec';
}

/** The names that Codex or the user gave, by thread. A later line renames. */
async function readNames(place: Place): Promise<Map<string, string>> {
  const names = new Map<string, string>();
  await readJsonLines(place.machine, codexHome(place, 'session_index.jsonl'), {
    markers: ['thread_name'],
    record(json) {
      const { data } = indexEntry.safeParse(json);
      if (data) names.set(data.id, data.thread_name);
    },
  });
  return names;
}

async function firstPrompt(place: Place, file: RolloutFile): Promise<string> {
  const records = await readRecords(place, file, 0, FIRST_PROMPT_BYTES);
  return records.find((record) => record.kind === 'prompt')?.text ?? '';
}
