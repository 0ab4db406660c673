import { expect, test } from 'vitest';
import { quitQuestion } from '../../../main/desktop/quit-question';

const agent = (name, backend, state = 'working') => ({ name, backend, state });

test('quitting says which working agents it interrupts and which go on', () => {
  expect(quitQuestion([agent('resting', 'pty', 'idle')])).toBeNull();
  expect(quitQuestion([agent('direct', 'pty')]).buttons).toEqual([
    'Stay in the tray',
    'Stop agents and quit',
    'Cancel',
  ]);
  const { detail, buttons } = quitQuestion([agent('direct', 'pty'), agent('kept', 'tmux')]);
  expect(detail).toMatch(/^This interrupts direct\..*\n\nkept will go on working\./);
  expect(detail).toContain('idle compaction and notices stop');
  expect(buttons).toEqual(['Stay in the tray', 'Leave them running', 'Stop agents and quit', 'Cancel']);
});
