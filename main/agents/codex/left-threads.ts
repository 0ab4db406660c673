import { z } from 'zod';
import { parseJson } from '../../machines/json-lines';
import { join } from '../../machines/paths';
import type { Observation } from '../adapter';
import { rolloutAt } from './rollout-files';
import { isConversation, readHeader } from './rollout-history';
import { Thread, type ThreadSource } from './thread';

/** The threads that the pane left while they were at work, for the next engine. Nothing of Codex's names them. */
const leftFile = z.object({
  version: z.literal(1),
  threads: z.array(z.object({ path: z.string(), since: z.number() })),
});

const leftPath = ({ folder }: Observation): string => join(folder, 'left-threads.json');

export function storeLeftThreads(observation: Observation, left: Iterable<Thread>): Promise<void> {
  const threads = [...left].flatMap(({ source: { file, header, since } }) =>
    isConversation(header) ? { path: file.path, since } : [],
  );
  return observation.machine.write(leftPath(observation), JSON.stringify({ version: 1, threads }));
}

/** Counts what they have spent since an earlier engine stored them, and gives those that may still be at work. */
export async function resumeLeftThreads(
  observation: Observation,
  question: ThreadSource['question'],
): Promise<Thread[]> {
  const stored = leftFile.safeParse(parseJson((await observation.machine.readText(leftPath(observation))) ?? '')).data;
  const working: Thread[] = [];
  for (const { path, since } of stored?.threads ?? []) {
    const file = rolloutAt(path);
    const header = file && (await readHeader(observation, file));
    if (!file || !header || file.thread === observation.conversation?.id) continue;
    // The lines that name its subagents have been read, so the position in it is given up.
    await observation.follow(path, [], () => undefined)();
    const thread = await new Thread(observation, { file, header, since, known: null, history: [], question }).leave();
    if (thread) working.push(thread);
  }
  if (stored) await storeLeftThreads(observation, working);
  return working;
}
