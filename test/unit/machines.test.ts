import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { placeOfProject, placeTyped, projectAt } from '../../app/projects';
import { FarClock } from '../../main/engine/machines/far-clock';
import { checkImage, mountOption } from '../../main/engine/machines/mounts';
import { sshHosts } from '../../main/engine/machines/ssh-hosts';
import { syntaxOf } from '../../main/machines/paths';
import { parseLinuxTable } from '../../main/machines/process-table';
import { parseFileInfo } from '../../main/machines/remote/file-info';
import { replyParser } from '../../main/machines/remote/replies';
import { line } from '../../main/machines/remote/shell-text';
import { makePlace } from '../support/claude/place';

const seeded = { seed: 9 };

test('a shell reads back any words as they were', () => {
  const unit = fc.oneof(fc.constantFrom(...'\'"\\$`!*;\n\r \t#~'), fc.string({ unit: 'grapheme', maxLength: 1 }));
  const words = fc.sample(fc.string({ unit }), { ...seeded, numRuns: 500 });
  for (const shell of ['sh', 'bash']) {
    const printed = execFileSync(shell, [], {
      input: `printf '%s\\0' ${line(words)}`,
      env: { PATH: process.env.PATH },
    });
    expect(printed.toString().split('\0').slice(0, -1)).toEqual(words);
  }
  expect(() => line(['a\0b'])).toThrow('NUL');
});

test('replies of any bytes are the same wherever the stream is split', () => {
  const output = fc.array(fc.constantFrom('\n', '\nmar', 'mark ', '\0', 'é', '\nmark')).map((parts) => parts.join('.'));
  const replies = fc.array(fc.record({ output, code: fc.nat(255), complaint: fc.constantFrom('', 'no such thing') }));
  const property = fc.property(replies, fc.integer({ min: 1, max: 40 }), (sent, size) => {
    const stream = Buffer.from(sent.map((each) => `${each.output}\nmark ${each.code} ${each.complaint}\n`).join(''));
    const got = [];
    const parse = replyParser('mark', (reply) => got.push({ ...reply, output: reply.output.toString() }));
    for (let at = 0; at < stream.length; at += size) parse(stream.subarray(at, at + size));
    expect(got).toEqual(sent);
  });
  fc.assert(property, seeded);
});

test('however a far clock drifts, a time once read keeps its date, and nothing is dated before its cause', () => {
  const ping = fc.record({ drift: fc.integer({ min: -4000, max: 60_000 }), up: fc.nat(300), down: fc.nat(300) });
  const property = fc.property(
    fc.integer({ min: -1e8, max: 1e8 }),
    fc.array(ping, { maxLength: 30 }),
    (first, pings) => {
      let clock = new FarClock();
      let [near, skew] = [1.8e12, first];
      const dated = new Map<number, number>();
      for (const { drift, up, down } of pings) {
        skew += drift;
        const far = near + up + skew;
        clock.measured(near, far, near + up + down);
        // As after a restart.
        clock = new FarClock(clock.skews);
        const slack = far % 1000 === 0 ? 1000 : 10;
        expect(clock.here(far)).toBeGreaterThanOrEqual(near - slack);
        expect(clock.here(far)).toBeLessThanOrEqual(near + up + down + 50);
        dated.set(far, clock.here(far));
        for (const [time, date] of dated) expect(clock.here(time)).toBe(date);
        near += 5000;
      }
    },
  );
  fc.assert(property, seeded);
});

test('a clock that agrees with ours changes no time, and one that jumps ahead dates nothing in the future', () => {
  const clock = new FarClock();
  clock.measured(1_000_001, 1_000_041, 1_000_081);
  expect([clock.here(5), clock.there(2e6)]).toEqual([5, 2e6]);
  clock.measured(1_005_001, 9_000_001, 1_005_003);
  expect(clock.here(8_999_000)).toBe(1_005_003);
});

test("GNU's and BSD's stat, and awkward process names, are read", () => {
  const at = Date.UTC(2026, 2, 1, 10, 0, 5, 123);
  expect(parseFileInfo('7|2026-03-01 15:30:05.123999999 +0530|regular file|/a|b\n')).toEqual({
    directory: false,
    size: 7,
    modifiedAt: at,
  });
  expect(parseFileInfo('64|1772359205.123400000|Directory|/a\n')).toEqual({
    directory: true,
    size: 64,
    modifiedAt: at,
  });
  const rest = `1 2 3 ${'0 '.repeat(15)}99 0`;
  expect(parseLinuxTable(`5 (a) S (b) S ${rest}\n6 (c) S 1) Z ${rest}\n`)).toEqual([
    { pid: 5, parent: 1, leader: 3, started: '99' },
  ]);
});

test('no option or folder name adds a mount', () => {
  for (const option of ['-v', '-v/:/x', '-itv', '-Pv', '--volume=/:/x', '--mount', '--privileged', '--volumes-from'])
    expect(() => checkImage(['--memory', '4g', option])).toThrow(option);
  checkImage(['--network', 'host', '-edevelopment=1', '--env', 'v=1']);
  expect(mountOption({ path: '/a,source=/"b', from: '/a,source=/"b', readOnly: true })[1]).toBe(
    'type=bind,"source=/a,source=/""b","target=/a,source=/""b",readonly',
  );
});

test("hosts come from the user's SSH config and what it includes, without patterns", async () => {
  const { machine, home } = makePlace();
  const config =
    '\ufeffInclude conf.d/*.conf ~/.ssh/config\r\nHost build "gpu" *.corp !old # spare\r\n  HostName x\r\n';
  await machine.write(join(home, '.ssh', 'config'), config);
  await machine.write(join(home, '.ssh', 'conf.d', 'a.conf'), '  host=pi build\n');
  expect(await sshHosts(machine)).toEqual(['build', 'gpu', 'pi']);
});

test("on Windows, another machine's paths keep their slashes, and its own do not", () => {
  const below = (platform: NodeJS.Platform, path: string) => syntaxOf(platform, path).resolve(path, 'a/../b', 'c');
  expect(below('win32', '/home/me')).toBe('/home/me/b/c');
  expect(below('win32', 'C:/Users/me')).toBe('C:\\Users\\me\\b\\c');
  expect(below('win32', '\\\\server\\share')).toBe('\\\\server\\share\\b\\c');
  expect(below('darwin', '/a\\b')).toBe('/a\\b/b/c');
});

test("a project gives back its machine and folder, and a drive's letter is no machine", () => {
  const places = [
    ...['/a:/b', 'C:\\code', '\\\\server\\share'].map((folder) => ({ machine: null, folder })),
    ...['C', 'me@10.0.0.7'].map((machine) => ({ machine, folder: '/a:/b\nc' })),
  ];
  for (const place of places) expect(placeOfProject(projectAt(place.machine, place.folder))).toEqual(place);
  expect(['C:/code', 'D:/code', 'box:code'].map((typed) => placeTyped(typed, [{ name: 'd' }]))).toEqual([
    { machine: null, folder: 'C:/code' },
    { machine: 'D', folder: '/code' },
    { machine: 'box', folder: '~/code' },
  ]);
});
