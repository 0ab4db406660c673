import { Terminal } from '@xterm/headless';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { TerminalMessage } from '../../../app/protocol/messages';
import { orderedFeed } from '../../../renderer/terminal/ordered-feed';

const agent = fc.constant('a');
const cells = fc.integer({ min: 4, max: 12 });
const data = fc.constantFrom('', 'some words that wrap', '\r\n', '\x1b[99;99Hx', '\x1b[2Ay');
const message: fc.Arbitrary<TerminalMessage> = fc.oneof(
  fc.record({ type: fc.constant('output'), agent, data }),
  fc.record({ type: fc.constant('resized'), agent, cols: cells, rows: cells }),
  fc.record({ type: fc.constant('screen'), agent, cols: cells, rows: cells, data }),
);

const open = () => new Terminal({ cols: 8, rows: 4, allowProposedApi: true });
const linesOf = ({ buffer: { active } }: Terminal) =>
  Array.from({ length: active.length }, (_, line) => active.getLine(line)?.translateToString());

test('a burst of messages gives the screen that one at a time would, and all of it is acknowledged', () =>
  fc.assert(
    fc.asyncProperty(fc.array(message, { maxLength: 12 }), async (burst) => {
      const messages: TerminalMessage[] = [...burst, { type: 'output', agent: 'a', data: 'end' }];
      const patient = open();
      let sent = 0;
      for (const next of messages) {
        if (next.type === 'screen') patient.reset();
        if (next.type !== 'output') patient.resize(next.cols, next.rows);
        if (next.type === 'resized') continue;
        sent += next.data.length;
        await new Promise<void>((parsed) => patient.write(next.data, parsed));
      }

      const view = open();
      let acknowledged = 0;
      messages.forEach(
        orderedFeed({
          write: (text, parsed) => view.write(text, parsed),
          resize: (cols, rows) => view.resize(cols, rows),
          startScreen: () => {
            view.reset();
            return () => undefined;
          },
          acknowledge: (chars) => {
            acknowledged += chars;
          },
        }),
      );
      await expect.poll(() => acknowledged, { interval: 2, timeout: 20_000 }).toBe(sent);
      expect(linesOf(view)).toEqual(linesOf(patient));
    }),
    { seed: 1, numRuns: 60 },
  ));
