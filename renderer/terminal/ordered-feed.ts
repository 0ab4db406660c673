import type { TerminalMessage } from '../../app/protocol/messages';

interface FeedTarget {
  write(data: string, parsed: () => void): void;
  resize(cols: number, rows: number): void;
  /** Empties the terminal. What it returns is called once the new screen is parsed. */
  startScreen(): () => void;
  acknowledge(chars: number): void;
}

/**
 * Applies terminal messages in the order sent. xterm parses writes later but resizes and resets at once, so those two
 * wait here until everything before them is parsed.
 */
export function orderedFeed(target: FeedTarget): (message: TerminalMessage) => void {
  const waiting: TerminalMessage[] = [];
  let unparsed = 0;

  const write = (data: string, then?: () => void): void => {
    unparsed += 1;
    target.write(data, () => {
      unparsed -= 1;
      target.acknowledge(data.length);
      then?.();
      // Not from inside the parser's own callback.
      if (unparsed === 0 && waiting.length > 0) void Promise.resolve().then(drain);
    });
  };

  const drain = (): void => {
    for (let next = waiting[0]; next && (next.type === 'output' || unparsed === 0); next = waiting[0]) {
      waiting.shift();
      const shown = next.type === 'screen' ? target.startScreen() : undefined;
      if (next.type !== 'output') target.resize(next.cols, next.rows);
      if (next.type !== 'resized') write(next.data, shown);
    }
  };

  return (message) => {
    waiting.push(message);
    drain();
  };
}
