import { expect, onTestFinished, test, vi } from 'vitest';
import { hasKeyPress } from '../../../main/terminal/escapes';
import { Keyboard } from '../../../main/terminal/keyboard';

test("the user's keys follow our write, apart from it and in order", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const written = [];
  const keyboard = new Keyboard((data) => written.push(data));
  keyboard.type('/compact\r');
  keyboard.press('a');
  keyboard.press('b');
  expect(written).toEqual(['/compact\r']);
  vi.advanceTimersByTime(1000);
  keyboard.press('c');
  expect(written).toEqual(['/compact\r', 'ab', 'c']);
});

test('focus, pointer movement and the wheel are not keys, and a click is', () => {
  expect(['\x1b[I\x1b[O', '\x1b[<35;4;5M', '\x1b[<64;4;5M'].map(hasKeyPress)).toEqual([false, false, false]);
  expect(['\x1b[Ia', '\x1b', '\x1b[<0;4;5M'].map(hasKeyPress)).toEqual([true, true, true]);
});
