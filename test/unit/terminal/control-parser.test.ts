import fc from 'fast-check';
import { expect, test } from 'vitest';
import { controlParser } from '../../../main/terminal/tmux/control-parser';

const escaped = (bytes: Uint8Array) =>
  Buffer.concat(
    [...bytes].map((byte) =>
      byte < 32 || byte === 92 ? Buffer.from(`\\${byte.toString(8).padStart(3, '0')}`) : Buffer.of(byte),
    ),
  );

test("control mode's stream gives the same output and replies wherever it is split", () => {
  const lookalikes = ['%output %1 not output', '%end 9 9 1', '%begin 9 9 1', 'é'];
  fc.assert(
    fc.property(fc.array(fc.uint8Array()), fc.array(fc.nat()), (outputs, cuts) => {
      const stream = Buffer.concat([
        Buffer.from('%begin 1 1 0\n%end 1 1 0\n'),
        ...outputs.flatMap((bytes) => [Buffer.from('%output %12 '), escaped(bytes), Buffer.from('\n')]),
        Buffer.from(`%begin 1 2 1\n${lookalikes.join('\n')}\n%error 1 2 1\n%window-renamed @3 a\n`),
      ]);
      const heard = [];
      const parse = controlParser({
        output: (pane, bytes) => heard.push([pane, [...bytes]]),
        reply: (lines, ok) => heard.push([lines, ok]),
        notification: (words) => heard.push(words),
      });
      const ends = [...cuts.map((cut) => cut % stream.length), stream.length].sort((a, b) => a - b);
      for (const [index, end] of ends.entries()) parse(stream.subarray(ends[index - 1] ?? 0, end));
      expect(heard).toEqual([
        ...outputs.map((bytes) => ['%12', [...bytes]]),
        [lookalikes, false],
        ['%window-renamed', '@3', 'a'],
      ]);
    }),
    { seed: 3, numRuns: 500 },
  );
});
