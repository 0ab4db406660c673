import { Refusal } from '../../../app/refusal';
import type { Conversation, Place } from '../adapter';
import { pathsOf } from '../shared/records/paths';
import { askClient } from './client';

const RECORD = '.jsonl';

/** Has the CLI export a conversation from its database, to beside Bellows' record of it, and gives that file. */
export async function exportCopy(kind: string, place: Place, transcript: string): Promise<string[]> {
  if (!transcript.endsWith(RECORD)) return [];
  const id = pathsOf(place).basename(transcript, RECORD);
  try {
    await place.machine.write(copyOf(transcript), await askClient(kind, place, { type: 'export', id }, ''));
    return [copyOf(transcript)];
  } catch (error) {
    // A carry-over is the way out of a conversation that the CLI has lost, so it goes ahead with our record alone.
    if (error instanceof Refusal) return [];
    throw error;
  }
}

/** Gives the CLI back a conversation that it has lost. With no copy, the CLI itself refuses to resume it. */
export async function restoreCopy(kind: string, place: Place, { id, transcript }: Conversation): Promise<void> {
  const text = transcript && (await place.machine.readText(copyOf(transcript)));
  if (!transcript || !text) return;
  await askClient(kind, place, { type: 'import', id, text }, `Could not restore conversation ${id} from the archive.`);
  // The archive has its own, and later restarts need not look.
  await place.machine.remove(copyOf(transcript));
}

function copyOf(transcript: string): string {
  return `${transcript}.export.json`;
}
