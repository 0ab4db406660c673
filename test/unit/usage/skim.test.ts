import fc from 'fast-check';
import { expect, test } from 'vitest';
import { skimReply } from '../../../main/agents/claude/history-skim';
import { parseLine } from '../../../main/agents/claude/transcript-lines';
import { replyLine } from './records';

const skim = (line: string) => skimReply(Buffer.from(line.trimEnd()));
const decoy = JSON.parse(replyLine({ id: 'decoy', input: 999 }));

test('skimming a reply gives what parsing it does, whatever its content', () => {
  const content = fc.oneof(fc.jsonValue(), fc.constantFrom(decoy.message, decoy.message.usage, JSON.stringify(decoy)));
  fc.assert(
    fc.property(content, fc.integer({ min: 1 }), fc.nat(), fc.nat(), (usage, input, cacheWrite, output) => {
      const line = replyLine({ id: 'a', block: { type: 'tool_use', input: { usage } }, input, cacheWrite, output });
      const { request, at } = parseLine(JSON.parse(line));
      expect(skim(line)).toEqual({ request, at });
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('an error, half a line, two joined lines and a second message are left to the parser', () => {
  const line = replyLine({ id: 'a' });
  const others = [
    replyLine({ id: 'a', extra: { isApiErrorMessage: true } }),
    replyLine({ id: 'a', model: '<synthetic>' }),
    replyLine({ id: 'a', extra: { another: decoy.message } }),
    line.slice(0, -9),
    line.slice(0, 200) + replyLine({ id: 'b' }),
  ];
  expect(others.map(skim)).toEqual(others.map(() => null));
});
