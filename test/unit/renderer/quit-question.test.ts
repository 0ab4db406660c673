import { expect, test } from 'vitest';
import { quitQuestion } from '../../../main/desktop/quit-question';

const agent = (name, backend, state = 'working') => ({ name, backend, state });

test('quitting says which working agents it interrupts and which go on', () => {
  expect(quitQuestion([agent('resting', 'pty', 'idle')])).toBeNull();
  expect(quitQuestion([agent('direct', 'pty')]).buttons).toEqual(['Quit', 'Cancel']);
  const { detail, buttons } = quitQuestion([agent('direct', 'pty'), agent('kept', 'tmux')]);
  expect(detail).toMatch(/^This interrupts direct\..*\n\nkept will go on working\./);
  expect(buttons).toContain('Stop agents and quit');
});
