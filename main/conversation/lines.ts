import { MAX_LINE_BYTES } from '../machines/json-lines';
import type { Transcript } from './transcript';

const NEWLINE = 0x0a;
/** Small enough that parsing one read never holds up a key press. */
const READ_BYTES = 256 * 1024;

/** Whole lines, each with its newline. */
export interface Block {
  readonly position: number;
  readonly bytes: Buffer;
}

/** The complete lines from `from`, which starts one, to the end. An overlong line is left out. */
export async function* blocksAfter(transcript: Transcript, from: number): AsyncGenerator<Block> {
  let held: Buffer[] = [];
  let position = from;
  for (let offset = from; offset < transcript.size; offset += READ_BYTES) {
    const chunk = await transcript.read(offset, READ_BYTES);
    const end = chunk.lastIndexOf(NEWLINE) + 1;
    const overlong = offset - position > MAX_LINE_BYTES;
    if (end === 0) {
      if (!overlong) held.push(chunk);
      continue;
    }
    const start = chunk.indexOf(NEWLINE) + 1;
    yield overlong
      ? { position: offset + start, bytes: chunk.subarray(start, end) }
      : { position, bytes: Buffer.concat([...held, chunk.subarray(0, end)]) };
    held = [chunk.subarray(end)];
    position = offset + end;
  }
}

/** The same for the lines that end at or before `to`, last block first. */
export async function* blocksBefore(transcript: Transcript, to: number): AsyncGenerator<Block> {
  let held: Buffer[] = [];
  let heldTo = to;
  for (let end = to; end > 0; end -= READ_BYTES) {
    const offset = Math.max(0, end - READ_BYTES);
    const chunk = await transcript.read(offset, end - offset);
    const start = offset === 0 ? 0 : chunk.indexOf(NEWLINE) + 1;
    if (heldTo - end > MAX_LINE_BYTES) held = [];
    if (start === 0 && offset > 0) {
      held.unshift(chunk);
      continue;
    }
    const bytes = Buffer.concat([chunk.subarray(start), ...held]);
    yield { position: offset + start, bytes: bytes.subarray(0, bytes.lastIndexOf(NEWLINE) + 1) };
    held = [chunk.subarray(0, start)];
    heldTo = offset + start;
  }
}

/** The lines of a block that hold one of `markers`. */
export function markedLines({ position, bytes }: Block, markers: readonly string[]): Block[] {
  const lines = new Map<number, Block>();
  for (const marker of markers) {
    for (let hit = bytes.indexOf(marker); hit !== -1; ) {
      const start = bytes.lastIndexOf(NEWLINE, hit) + 1;
      const end = bytes.indexOf(NEWLINE, hit) + 1;
      lines.set(start, { position: position + start, bytes: bytes.subarray(start, end) });
      hit = bytes.indexOf(marker, end);
    }
  }
  return [...lines.values()].sort((a, b) => a.position - b.position);
}
