import type { Machine } from './machine';

const NEWLINE = 0x0a;
/** Small enough that parsing one read never holds up a key press. */
const READ_BYTES = 1024 * 1024;
/** Longer lines are skipped. The longest seen, which hold pasted images, have a few megabytes. */
export const MAX_LINE_BYTES = 64 * 1024 * 1024;

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export interface LineReading {
  /** Only lines that contain one of these are parsed. */
  readonly markers: readonly string[];
  /** A start in the middle of a line loses that line. */
  readonly from?: number;
  /** Reading stops soon after this offset. */
  readonly until?: number;
  /** Broken lines never get here. */
  record(value: unknown): void;
  /** The offset after the last complete line, reported in the same tick as that line's record. */
  progress?(offset: number): void;
}

/** Reads the complete lines of a JSON Lines file, in bounded memory. A missing file has none. */
export async function readJsonLines(machine: Machine, path: string, reading: LineReading): Promise<void> {
  const markers = reading.markers.map((marker) => Buffer.from(marker));
  let offset = reading.from ?? 0;
  let partial: Buffer[] = [];
  let partialBytes = 0;

  while (offset < (reading.until ?? Number.POSITIVE_INFINITY)) {
    const chunk = await machine.read(path, offset, READ_BYTES);
    if (!chunk?.length) return;
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      const tail = chunk.subarray(start, end);
      const line = partial.length === 0 ? tail : Buffer.concat([...partial, tail]);
      if (partialBytes <= MAX_LINE_BYTES && markers.some((marker) => line.includes(marker))) {
        const value = parseJson(line.toString());
        if (value !== undefined) reading.record(value);
      }
      partial = [];
      partialBytes = 0;
      start = end + 1;
    }
    if (start > 0) reading.progress?.(offset + start);
    partialBytes += chunk.length - start;
    if (partialBytes <= MAX_LINE_BYTES) partial.push(chunk.subarray(start));
    offset += chunk.length;
    if (chunk.length < READ_BYTES) return;
  }
}
