import { describe, expect, test } from 'vitest';
import { typing } from '../../../main/agents/codex/typing';
import screens from '../../fixtures/codex/screens-40x10.json';

const plain = (text: string) => ({ text, styles: ' '.repeat(text.length) });
/** The real empty screen, with some rows replaced. Its input box is row 6. */
const emptyWith = (rows: Record<number, { text: string; styles: string }>) => ({
  ...screens.empty,
  rows: screens.empty.rows.map((row, y) => rows[y] ?? row),
});

describe('readInputBox', () => {
  const expected = {
    empty: ['empty', 'after-turn', 'esc-once', 'scrolled', 'vim-on', 'sparkles'],
    draft: ['draft', 'draft-cursor-at-start', 'draft-under-blank-lines', 'space', 'shell-mode', 'image', 'commands'],
    hidden: ['loading', 'status', 'rewind', 'history-search', 'agents', 'approval'],
  } as const;
  for (const [box, names] of Object.entries(expected)) {
    test.each(names)(`the real screen "%s" is ${box}`, (name) => {
      expect(typing.readInputBox(screens[name])).toBe(box);
    });
  }

  test('T3: any dim suggestion counts as empty', () => {
    const suggestion = { text: '» Run the tests', styles: `  ${'d'.repeat(13)}` };
    expect(typing.readInputBox(emptyWith({ 6: suggestion }))).toBe('empty');
  });

  test('an image attached above an empty line is a draft', () => {
    expect(typing.readInputBox(emptyWith({ 4: plain('  [Image #1]') }))).toBe('draft');
  });

  test('a cursor on the second line is in a draft', () => {
    const screen = emptyWith({ 5: plain('› one'), 6: plain('') });
    expect(typing.readInputBox(screen)).toBe('draft');
  });

  test('a blank screen is hidden', () => {
    expect(typing.readInputBox({ ...screens.empty, rows: screens.empty.rows.map(() => plain('')) })).toBe('hidden');
  });
});
