import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ParseQueue } from '../../../main/terminal/parse-queue';

test('a step sees all that was written before it and nothing later, however the text is sliced', async () => {
  const lengths = fc.array(fc.oneof(fc.nat(20), fc.nat(30_000)), { maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(lengths, async (sizes) => {
      const parsed = [];
      let written = '';
      const queue = new ParseQueue({ parse: (text) => parsed.push(text), parsed() {}, givesWay: () => false });
      const checks = sizes.map((size, index) => {
        const text = index.toString(36).repeat(size);
        written += text;
        queue.write(text);
        const expected = written;
        return queue.after(() => parsed.join('') === expected);
      });
      expect(queue.backlog).toBe(written.length);
      expect(await Promise.all(checks)).not.toContain(false);
      expect(queue.backlog).toBe(0);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('one large write leaves room for other work', async () => {
  const queue = new ParseQueue({ parse() {}, parsed() {}, givesWay: () => false });
  queue.write('x'.repeat(1_000_000));
  await new Promise(setImmediate);
  expect(queue.backlog).toBeGreaterThan(900_000);
  expect(queue.backlog).toBeLessThan(1_000_000);
});
