import fc from 'fast-check';
import { expect, test } from 'vitest';
import { digester } from '../../../app/carry-over/digest';
import { compactedTitle, NOTHING_TO_CARRY, summaryOf, titleOf } from '../../../app/carry-over/summary';

function summarise(entries, limit = 12_000, circumstances = {}) {
  const { take, digest } = digester(limit);
  entries.forEach(take);
  return summaryOf(digest(), { branch: null, instructions: '', ...circumstances }, limit);
}
const call = (id: string, more) => ({ kind: 'tool-call', id, files: [], ...more });
const result = (id: string, failed = false) => ({ kind: 'tool-result', id, failed, text: 'tool output' });

test('a summary holds the title, branch, first request, open plan, changed files and messages, and no tool output', () => {
  const steps = [
    { text: 'Add the key', status: 'done' },
    { text: 'Test it', status: 'active' },
  ];
  const entries = [
    { kind: 'user', text: 'Retry payments.' },
    { kind: 'title', text: 'Mine', chosen: true },
    { kind: 'title', text: 'Made up', chosen: false },
    call('1', { files: ['pay.ts'], plan: { kind: 'list', steps } }),
    result('1'),
    call('2', { files: ['refused.ts'] }),
    result('2', true),
    { kind: 'assistant', text: 'Half done.' },
  ];
  expect(summarise(entries, 12_000, { branch: 'fix/pay', instructions: 'Mind the cents.' })).toBe(
    [
      'Title: Mine\nBranch: fix/pay',
      '## From the user\nMind the cents.',
      '## First request\nRetry payments.',
      '## Open plan\n- [x] Add the key\n- [~] Test it',
      '## Files changed\n- pay.ts',
      '## Newest messages\nUser: Retry payments.',
      'Assistant: Half done.',
    ].join('\n\n'),
  );
});

test('with no text to carry, it says so', () => {
  expect(summarise([call('1', {}), result('1'), { kind: 'assistant', text: ' ' }])).toBe(NOTHING_TO_CARRY);
});

test.each([4, 69, 75, 80, 200])('a title of %i characters is marked as compacted once', (length) => {
  const carried = (title: string) => compactedTitle(titleOf({ title }));
  expect(carried(carried('w'.repeat(length)))).toBe(`${'w'.repeat(Math.min(length, 80))} (compacted)`);
});

test('whatever the conversation, a summary fits its size, and keeps the first request and the last exchange', () => {
  const filler = fc
    .tuple(fc.constantFrom('word ', '🙂', '\n'), fc.constantFrom(0, 3, 40, 900, 20_000))
    .map(([unit, times]) => unit.repeat(times));
  fc.assert(
    fc.property(
      fc.array(filler, { minLength: 2, maxLength: 200, size: 'max' }),
      filler,
      fc.integer({ min: 1000, max: 30_000 }),
      (texts, extra, limit) => {
        const said = texts.map((text, at) => ({ kind: at % 2 ? 'assistant' : 'user', text: `<${at}${text}${at}>` }));
        const work = [call('1', { files: [`a${extra}`], plan: { kind: 'document', text: extra } }), result('1')];
        const summary = summarise([...work, ...said], limit, { branch: extra, instructions: extra });
        expect(summary.length).toBeLessThanOrEqual(limit);
        expect(summary).not.toMatch(/\p{Surrogate}/u);
        expect(summary).toContain('## First request\n<0');

        const shown = [...summary.matchAll(/^(?:User|Assistant): <(\d+)/gm)].length;
        const leftOut = Number(/\[(\d+) earlier messages? left out]/.exec(summary)?.[1] ?? 0);
        expect([shown >= 2, shown + leftOut]).toEqual([true, texts.length]);
        expect(summary).toContain(`${texts.length - 2}>\n\n`);
        expect(summary.endsWith(`${texts.length - 1}>`)).toBe(true);
      },
    ),
    { seed: 5, numRuns: 300 },
  );
});
