import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hasDisplay } from '../../main/cli/electron-binary';
import { dataFolder, socketPlace } from '../../main/transport/locations';

test.each([
  ['linux', {}, '/home/a', '/home/a/.config/bellows'],
  ['linux', { XDG_CONFIG_HOME: '/config' }, '/home/a', '/config/bellows'],
  ['linux', { XDG_CONFIG_HOME: 'relative', BELLOWS_HOME: '' }, '/home/a', '/home/a/.config/bellows'],
  ['linux', { BELLOWS_HOME: '~/work/' }, '/home/a', '/home/a/work'],
  ['darwin', {}, '/Users/a', '/Users/a/Library/Application Support/Bellows'],
  ['win32', { APPDATA: 'D:\\Roaming' }, 'C:\\Users\\a', 'D:\\Roaming\\Bellows'],
  ['win32', {}, 'C:\\Users\\a', 'C:\\Users\\a\\AppData\\Roaming\\Bellows'],
] as const)('the data folder on %s with %o', (platform, env, home, expected) => {
  expect(dataFolder(platform, env, home)).toBe(expected);
});

test('a socket is in the data folder, or a named pipe on Windows', () => {
  expect(socketPlace('linux', '/data/lock', 'id')).toEqual({
    address: '/data/lock/id/socket',
    folder: '/data/lock/id',
  });
  expect(socketPlace('win32', 'C:\\data', 'id')).toEqual({ address: '\\\\.\\pipe\\bellows-id', folder: null });
});

test("a socket's path fits in 104 bytes, whatever the data folder", () => {
  const fits = fc.property(fc.string({ unit: 'grapheme', maxLength: 120, size: 'max' }), (name) => {
    expect(Buffer.byteLength(socketPlace('darwin', `/${name}`, 's0123456789abcdef').address)).toBeLessThan(104);
  });
  fc.assert(fits, { seed: 1 });
});

test('only Linux can lack a display', () => {
  expect(hasDisplay('linux', {})).toBe(false);
  expect(hasDisplay('linux', { WAYLAND_DISPLAY: 'wayland-0' })).toBe(true);
  expect(hasDisplay('darwin', {})).toBe(true);
  expect(hasDisplay('win32', {})).toBe(true);
});
