import { expect, test } from 'vitest';
import { checkShortcut, commands, keysFor } from '../../../app/commands';
import { acceleratorOf, displayKeys } from '../../../renderer/commands/accelerator';

test.each(['darwin', 'linux', 'win32'])('no default on %s clashes or takes a key from a terminal', (platform) => {
  for (const { id } of commands) expect(() => checkShortcut(id, null, platform, {})).not.toThrow();
});

test.each(['Ctrl+C', 'Ctrl+K', 'Ctrl+W', 'Escape', 'Alt+B', 'Shift+Tab', 'F2', 'Ctrl+Shift+-'])(
  '%s is left to terminal programs',
  (keys) => {
    expect(() => checkShortcut('agent.rename', keys, 'linux', {})).toThrow(`Terminal programs need ${keys}`);
  },
);

test('keys that another command holds are refused until it lets them go', () => {
  expect(() => checkShortcut('agent.rename', 'Cmd+K', 'darwin', {})).toThrow('already runs');
  expect(() => checkShortcut('agent.rename', 'Cmd+K', 'darwin', { 'palette.open': '' })).not.toThrow();
  expect(() => checkShortcut('palette.open', null, 'darwin', { 'agent.rename': 'Cmd+K' })).toThrow('already runs');
  expect(keysFor('palette.open', 'darwin', { 'palette.open': '' })).toBeNull();
});

test.each([
  ['K', 'KeyK', 'Ctrl+Shift+K'],
  ['A', 'KeyQ', 'Ctrl+Shift+A'],
  ['Л', 'KeyK', 'Ctrl+Shift+K'],
  ['}', 'BracketRight', 'Ctrl+Shift+]'],
  ['ArrowUp', 'ArrowUp', 'Ctrl+Shift+Up'],
  ['Shift', 'ShiftLeft', null],
])('%s on the key %s is %s', (key, code, accelerator) => {
  expect(acceleratorOf({ key, code, ctrlKey: true, shiftKey: true, altKey: false, metaKey: false }, 'linux')).toBe(
    accelerator,
  );
});

test('macOS shows keys as signs', () => {
  expect(displayKeys('Cmd+Alt+Left', 'darwin')).toBe('⌘⌥←');
});
