import type { Place } from '../adapter';
import { TRANSCRIPT_SUFFIX } from './locations';

/** The folder of the same name, which holds subagents' transcripts and long tool results. */
export async function besideTranscript({ machine }: Place, transcript: string): Promise<string[]> {
  const folder = transcript.slice(0, -TRANSCRIPT_SUFFIX.length);
  return (await machine.stat(folder))?.directory ? [folder] : [];
}
