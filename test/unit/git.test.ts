import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { initialFacts } from '../../app/agent/facts';
import { reduce } from '../../app/agent/reduce';
import { branchInTheWay, freeBranch } from '../../app/git/branch-name';
import { parseCopyPatterns } from '../../app/git/copy-patterns';
import { parseHunks, splitRows } from '../../app/git/hunks';

const seeded = { seed: 8 };

test('any name gives a branch that git accepts and that no other is in the way of', () => {
  const taken = fc.subarray(['bellows', 'bellows/agent', 'Bellows/Agent-2/x', 'bellows-agent']);
  const name = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('', '..', 'a.lock', '@{', '-', 'x'.repeat(80)));
  fc.assert(
    fc.property(name, taken, (name, taken) => {
      const branch = freeBranch(name, taken);
      expect(spawnSync('git', ['check-ref-format', `refs/heads/${branch}`]).status).toBe(0);
      expect(
        taken.filter((other) => `${other}/`.toLowerCase().startsWith(`${branch}/`) || branch.startsWith(`${other}/`)),
      ).toEqual([]);
    }),
    { ...seeded, numRuns: 60 },
  );
  expect(branchInTheWay('Fix/a', ['fixes', 'fix'])).toBe('fix');
});

test('hunks give back both versions with their numbers, and a split view shows each line on its own side', () => {
  const text = fc.constantFrom('', 'a', '@@ -1 +1 @@', '-- a', '+', '\\');
  const edits = fc.array(fc.tuple(fc.constantFrom(' ', '+', '-'), text));
  fc.assert(
    fc.property(edits, fc.constantFrom('\n', '\r\n'), (edits, end) => {
      const lines = parseHunks(`@@ -7,2 +40 @@ -1 +2\n${edits.map((edit) => edit.join('') + end).join('')}`);
      const rows = splitRows(lines).slice(1);
      for (const [side, without, first, column] of [
        ['before', '+', 7, 0],
        ['after', '-', 40, 1],
      ] as const) {
        const version = edits.filter(([sign]) => sign !== without).map(([, text], at) => [first + at, text]);
        const shown = rows.flatMap((row) => lines[row[column]] ?? []);
        expect(shown.map((line) => [line[side], line.text])).toEqual(version);
      }
    }),
    seeded,
  );
});

test('a last line with no line end still faces its replacement, and a very long line is cut', () => {
  const lines = parseHunks(`@@ -1 +1 @@\n-a\n\\ No newline at end of file\n+${'b'.repeat(5000)}\n`);
  expect(splitRows(lines)).toEqual([[0], [1, 3], [2, null]]);
  expect(lines[3]).toMatchObject({ cut: true, text: 'b'.repeat(2000) });
});

test('files to copy may be typed with commas and quotes, and never leave the repository', () => {
  expect(parseCopyPatterns(' .env, "my certs/*"\r\n.env.local,.npmrc')).toEqual([
    '.env',
    'my certs/*',
    '.env.local',
    '.npmrc',
  ]);
  for (const text of ['/etc/passwd', '~/.ssh', 'a/../../b', 'C:/keys'])
    expect(() => parseCopyPatterns(text)).toThrow('outside');
});

test("only the turn that a review's request began answers it", () => {
  const phaseAfter = (...events) =>
    [{ type: 'review-asked', author: 'a', request: 'Review this', file: null, at: 10 }, ...events].reduce(reduce, {
      ...initialFacts,
      queue: [{ id: 'm', text: 'Review this, please', status: 'queued', at: 10 }],
    }).review?.phase;
  const prompt = (at: number, text = 'Review this, please') => ({ type: 'prompt', text, at });
  const end = (at: number, kind = 'finished') => ({ type: 'turn-ended', outcome: { kind }, at });

  expect(phaseAfter(prompt(11, 'Something else'), end(12))).toBe('asked');
  expect(phaseAfter(prompt(5), end(12))).toBe('asked');
  expect(phaseAfter(prompt(13), end(12))).toBe('reading');
  expect(phaseAfter(prompt(13), end(14), prompt(13))).toBe('answered');
  expect(phaseAfter(prompt(13), end(14, 'limited'), prompt(15, 'Continue.'), end(16))).toBe('answered');
  expect(phaseAfter(prompt(13), end(14, 'interrupted'), end(16))).toBeUndefined();
  expect(phaseAfter({ type: 'message-removed', id: 'm', at: 11 })).toBeUndefined();
});
