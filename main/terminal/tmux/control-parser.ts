import { unescapeOutput } from './syntax';

const NEWLINE = 0x0a;
const SPACE = 0x20;
const OUTPUT = Buffer.from('%output ');

export interface ControlEvents {
  output(pane: string, bytes: Buffer): void;
  /** What one of our own commands printed. */
  reply(lines: string[], ok: boolean): void;
  /** Any other line, such as `%window-renamed @1 name`. */
  notification(words: string[]): void;
}

/** Returns the function that takes what `tmux -C` prints, in chunks that may end anywhere. */
export function controlParser(events: ControlEvents): (chunk: Buffer) => void {
  let partial: Buffer[] = [];
  /** A reply ends only on the stamp that began it, since a pane's text in it may look like anything. */
  let block: { readonly stamp: string; readonly lines: string[] } | null = null;

  function take(line: Buffer): void {
    if (!block && line.length >= OUTPUT.length && OUTPUT.compare(line, 0, OUTPUT.length) === 0) {
      const gap = line.indexOf(SPACE, OUTPUT.length);
      events.output(line.toString('latin1', OUTPUT.length, gap), unescapeOutput(line.subarray(gap + 1)));
      return;
    }
    const text = line.toString();
    if (!block) {
      if (text.startsWith('%begin ')) block = { stamp: text.slice('%begin '.length), lines: [] };
      else events.notification(text.split(' '));
    } else if (text === `%end ${block.stamp}` || text === `%error ${block.stamp}`) {
      const { stamp, lines } = block;
      block = null;
      // The last figure is 0 for commands that we did not send: the first, and those of hooks.
      if (!stamp.endsWith(' 0')) events.reply(lines, text.startsWith('%end'));
    } else {
      block.lines.push(text);
    }
  }

  return (chunk) => {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      const tail = chunk.subarray(start, end);
      const line = partial.length === 0 ? tail : Buffer.concat([...partial, tail]);
      partial = [];
      start = end + 1;
      take(line);
    }
    if (start < chunk.length) partial.push(chunk.subarray(start));
  };
}
