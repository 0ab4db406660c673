import { z } from 'zod';
import type { Signal } from '../../../app/agent/signals';
import type { Observation, Place } from '../adapter';
import { lenient } from '../shared/records/lenient';
import { pathsOf } from '../shared/records/paths';
import { usageOf } from './records';

const UNNOTED =
  "Gemini runs without Bellows' script, as it does in a sandbox, so it has no hooks, MCP servers or mid-turn limit from Bellows, and spend leaves out compactions and helper requests.";

const count = z.number().nonnegative().catch(0);
const usage = z
  .object({
    input_token_count: count,
    output_token_count: count,
    cached_content_token_count: count,
    thoughts_token_count: count,
    tool_token_count: count,
  })
  .transform((counts) =>
    usageOf({
      input: counts.input_token_count,
      output: counts.output_token_count,
      cached: counts.cached_content_token_count,
      thoughts: counts.thoughts_token_count,
      tool: counts.tool_token_count,
    }),
  );
const size = lenient(z.number().positive());
const note = z.discriminatedUnion('type', [
  z.object({ type: z.literal('request'), at: z.number(), id: z.string(), model: z.string().catch('unknown'), usage }),
  z.object({ type: z.literal('compacted'), at: z.number(), asked: z.boolean(), before: size, after: size }),
]);

/** Where the preload script notes each request and compaction of this launch. */
export function notesPath(launch: Place & { readonly folder: string }): string {
  return pathsOf(launch).join(launch.folder, 'notes.jsonl');
}

/** What that script makes once Gemini has started up, and its MCP servers have connected or failed. */
export function readyPath(launch: Place & { readonly folder: string }): string {
  return pathsOf(launch).join(launch.folder, 'ready');
}

/** Null while the script has said nothing. */
export async function isReady(observation: Observation): Promise<boolean | null> {
  const { machine } = observation;
  return (await machine.stat(notesPath(observation))) && (await machine.stat(readyPath(observation))) !== null;
}

/**
 * Takes requests and compactions from the notes, since transcripts lack the tokens of compactions, helper requests and
 * retries. Transcripts are to be read through what this returns, which lets theirs count only where no notes are kept.
 */
export function followNotes(observation: Observation): Observation {
  const { machine, emit, startedAt } = observation;
  const path = notesPath(observation);
  let noted = false;
  let shownSince = 0;

  observation.follow(path, ['"request"', '"compacted"'], (record) => {
    const line = note.safeParse(record).data;
    if (line?.type === 'request') {
      // All are this agent's own, even one from a conversation that the pane has left since.
      const { id, model, usage, at } = line;
      emit({ type: 'request', request: { id, model, ...usage }, at: Math.max(at, shownSince) });
    } else if (line) {
      const { asked, before = null, after = null, at } = line;
      emit({ type: 'compacted', before, after, cause: asked ? 'command' : 'automatic', at });
    }
  });

  return {
    ...observation,
    // The notes begin before this launch has written to a transcript.
    watch: (watched, look) =>
      observation.watch(watched, async () => {
        noted ||= (await machine.stat(path)) !== null;
        await look();
      }),
    emit(signal: Signal) {
      if (signal.type === 'conversation') shownSince = signal.at;
      const isInNotes = (signal.type === 'request' || signal.type === 'compacted') && signal.at >= startedAt;
      if (isInNotes && noted) return;
      if (isInNotes) emit({ type: 'limitation', reason: UNNOTED, at: signal.at });
      emit(signal);
    },
  };
}
