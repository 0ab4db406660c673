import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withSummary } from '../../../app/carry-over/message';
import { emptyHistory, extend } from '../../../main/agents/openai/history';
import { textOf } from '../../../main/agents/openai/items';
import { checkContext } from '../../support/openai/rules';

const outputItem = fc.constantFrom('message', 'function_call', 'compaction');
const step = fc.oneof(
  fc.record({ type: fc.constant('response'), types: fc.array(outputItem, { maxLength: 4 }) }),
  fc.record({ type: fc.constant('result'), back: fc.nat(4) }),
  fc.record({ type: fc.constant('ended'), outcome: fc.constant(null), refused: fc.boolean() }),
  fc.constantFrom({ type: 'prompt', text: 'hello' }, { type: 'retry' }, { type: 'notice', drops: 'chain' }),
);

test('whatever records a crash has lost, the next request pairs each call with one result and ends with the message', () => {
  fc.assert(
    fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
      let serial = 0;
      const issued = new Map<string, string>();
      const item = (type: string) => {
        const id = String(++serial);
        issued.set(id, id);
        return { type, id, call_id: id, name: 'list', arguments: '{}', encrypted_content: id };
      };
      const records = steps.map(({ types, back, ...rest }) => ({
        ...rest,
        output: types?.map(item),
        call: String(serial - back),
      }));
      const { items } = [...records, { type: 'prompt', text: 'last' }].reduce(extend, emptyHistory);
      checkContext(items, issued, new Map(), []);
      expect(textOf(items.at(-1))).toBe('last');
    }),
    { seed: 7, numRuns: 500 },
  );
});

test('a refused message gives way to the next, and the summary that it carried stays', () => {
  const { items } = [
    { type: 'prompt', text: withSummary('What was done.', 'Far too much.') },
    { type: 'ended', outcome: { kind: 'failed' }, refused: true },
    { type: 'prompt', text: 'Less.' },
  ].reduce(extend, emptyHistory);
  expect(items.map(textOf).join('')).toBe(withSummary('What was done.', 'Less.'));
});
