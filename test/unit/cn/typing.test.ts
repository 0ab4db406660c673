import fc from 'fast-check';
import { expect, test } from 'vitest';
import { typing } from '../../../main/agents/cn/screen';

test('a long message survives being used as a replacement pattern', () => {
  const tricky = fc.string({ unit: fc.constantFrom('$', '&', '`', "'", '1', 'a') });
  const survives = fc.property(tricky, (middle) => {
    const text = `${'a'.repeat(800)}${middle}`;
    expect('[Paste]'.replace(/\[Paste]/g, typing.message(text)).trim()).toBe(text);
  });
  fc.assert(survives, { seed: 1 });
});
