import type { HistoryReader } from '../agents/histories';
import { MAX_LINE_BYTES } from '../machines/json-lines';

const NEWLINE = 0x0a;

export interface LineSink {
  /** The chunk may be overwritten once this returns. */
  push(chunk: Buffer): void;
  /** Hands over a last line that has no end yet, and returns its length. */
  end(): number;
}

/** Gives a reader the lines that hold its markers. It searches for the markers, and so never visits most lines. */
export function markedLines(reader: HistoryReader): LineSink {
  const markers = reader.markers.map((marker) => Buffer.from(marker));
  let partial: Buffer[] = [];
  let partialBytes = 0;

  function search(lines: Buffer): void {
    const hits = markers.map((marker) => lines.indexOf(marker));
    for (;;) {
      let hit = lines.length;
      for (const at of hits) if (at !== -1 && at < hit) hit = at;
      if (hit === lines.length) return;
      const newline = lines.indexOf(NEWLINE, hit);
      const end = newline === -1 ? lines.length : newline;
      reader.line(lines.subarray(lines.lastIndexOf(NEWLINE, hit) + 1, end));
      markers.forEach((marker, index) => {
        const at = hits[index] ?? -1;
        if (at !== -1 && at < end) hits[index] = lines.indexOf(marker, end);
      });
    }
  }

  function hold(bytes: Buffer): void {
    partialBytes += bytes.length;
    if (partialBytes <= MAX_LINE_BYTES) partial.push(Buffer.from(bytes));
  }

  function end(): number {
    const length = partialBytes;
    if (length <= MAX_LINE_BYTES) search(Buffer.concat(partial));
    partial = [];
    partialBytes = 0;
    return length;
  }

  return {
    end,
    push(chunk) {
      const whole = chunk.lastIndexOf(NEWLINE) + 1;
      if (whole > 0) {
        const first = partialBytes > 0 ? chunk.indexOf(NEWLINE) : 0;
        hold(chunk.subarray(0, first));
        end();
        search(chunk.subarray(first, whole));
      }
      hold(chunk.subarray(whole));
    },
  };
}
