import fc from 'fast-check';
import { expect, test } from 'vitest';
import { typing } from '../../../main/agents/claude/typing';
import screens from '../../fixtures/claude/screens.json';

const RULE = '─'.repeat(40);
const screenOf = (lines: (string | [string, string])[], x: number, y: number) => ({
  cols: 40,
  rows: lines.map((line) =>
    typeof line === 'string' ? { text: line, styles: '' } : { text: line[0], styles: line[1] },
  ),
  cursor: { x, y, visible: false },
});

test.each([
  ['fresh', 'empty'],
  ['suggestion', 'empty'],
  ['named', 'empty'],
  ['small-fullscreen', 'empty'],
  ['small-vim-normal', 'empty'],
  ['one-letter', 'draft'],
  ['space', 'draft'],
  ['pasted', 'draft'],
  ['shell-mode', 'draft'],
  ['small-long-draft', 'draft'],
  ['permission', 'hidden'],
  ['model-picker', 'hidden'],
  ['rewind', 'hidden'],
  ['tasks', 'hidden'],
  ['history-search', 'hidden'],
  ['transcript-view', 'hidden'],
] as const)("the real CLI's %s screen reads as %s", (name, box) => {
  expect(typing.readInputBox(screens[name])).toBe(box);
});

test.each([
  ['an image under the cursor', screenOf([RULE, ['❯ [Image #1]', '  iiiiiiiiii'], RULE], 2, 1), 'draft'],
  ['one letter under the cursor', screenOf([RULE, ['❯ x', '  i'], RULE], 2, 1), 'draft'],
  ['text below an empty first line', screenOf([RULE, '❯', '  more', RULE], 2, 1), 'draft'],
  ['only a line break', screenOf([RULE, '❯', '', RULE], 2, 1), 'draft'],
  ['a draft above a status line that looks like a box', screenOf([RULE, '❯ a', RULE, '❯', RULE], 3, 1), 'draft'],
  ['a suggestion that starts with a short word', screenOf([RULE, ['❯ I agree', '  iddddddd'], RULE], 2, 1), 'empty'],
  ['a box while the cursor is in a dialog', screenOf([RULE, '❯ 1. Yes', RULE, '❯', RULE, 'menu'], 0, 5), 'hidden'],
  ['half a box', screenOf([RULE, '❯'], 2, 1), 'hidden'],
  ['a blank screen', screenOf(['', ''], 0, 0), 'hidden'],
])('%s', (_, screen, box) => {
  expect(typing.readInputBox(screen)).toBe(box);
});

test('a message that a terminal would hand over in parts is one paste, with no key in it to be cut', () => {
  const text = 'A line.\n'.repeat(200).trim();
  expect(typing.message(text)).toBe(`\x1b[200~${text} \x1b[201~\r`);
});

test('a shorter message goes whole, in pastes too small to be collapsed, with one Enter at the end', () => {
  const lines = fc.array(fc.string({ unit: fc.constantFrom('a', ' ', '\\', '@', '🎉'), maxLength: 450, size: 'max' }), {
    maxLength: 2,
  });
  const property = fc.property(lines, (parts) => {
    const text = parts.join('\n');
    const pasted = /\x1b\[200~([^\x1b\n]*)\x1b\[201~|\x1b\[13;2u/g;
    const pieces = [...typing.message(text).matchAll(pasted)].map(([, piece]) => piece ?? '\n');
    expect(pieces.join('')).toBe(`${text} `);
    expect(pieces.filter((piece) => piece.length > 800 || /\p{Surrogate}/u.test(piece))).toEqual([]);
    expect(typing.message(text).replace(pasted, '')).toBe('\r');
  });
  fc.assert(property, { seed: 1, numRuns: 30, examples: [[['🎉'.repeat(900), '']]] });
});
