import { expect, test } from 'vitest';
import { readActivity, typing } from '../../../main/agents/grok/screen';

const screenOf = (lines: string[], x = 6, visible = true) => ({
  cols: 40,
  rows: lines.map((text) => ({ text, styles: ' '.repeat(text.length) })),
  cursor: { x, y: 2, visible },
});
const boxed = (inside: string, footer = '', status = '') => [
  status,
  '  ╭────╮',
  `  │ ${inside}   │`,
  '  ╰─ m ─╯',
  footer,
];

test.each([
  ['nothing', screenOf(boxed('❯')), 'empty'],
  ['a suggestion', screenOf(boxed('❯ run it', 'Tab/→:accept suggestion')), 'empty'],
  ['text with the cursor at its start', screenOf(boxed('❯ run it', 'Enter:send')), 'draft'],
  ['only spaces', screenOf(boxed('❯'), 8), 'draft'],
  ['shell mode', screenOf(boxed('!')), 'draft'],
  ['no cursor', screenOf(boxed('❯'), 6, false), 'hidden'],
])('a box with %s', (_name, screen, expected) => {
  expect(typing.readInputBox(screen)).toBe(expected);
});

test('a turn shows even where the footer is cut off, and an unknown screen says nothing', () => {
  expect(readActivity(screenOf(boxed('❯', '', '  ⠦ Waiting')))).toEqual({ activity: 'working' });
  expect(readActivity(screenOf(['  ┃  1 (●) Yes']))).toEqual({ activity: 'blocked' });
  expect(readActivity(screenOf(['Sign in']))).toBeNull();
});
