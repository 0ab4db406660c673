import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatDuration, formatSize, parseDuration, parseSize } from '../../app/quantities';
import { parseEnvironment } from '../../app/settings/environment-lines';
import { resolveSetting } from '../../app/settings/resolve';
import { splitWords } from '../../app/settings/words';

test.each(['150000', '150k', ' 150 K ', '150,000', '150_000', '0.15m'])('"%s" is 150,000 tokens', (text) => {
  expect(parseSize(text)).toBe(150_000);
});

test.each(['', 'k', '-1', '150.000', '1,5m', '1,50', '150kb', '1e5', '9'.repeat(30)])(
  '"%s" is refused as a size',
  (text) => {
    expect(() => parseSize(text)).toThrow('is not a size');
  },
);

test.each(['90m', '1.5h', '1h30m', ' 1 H 30 min', '5400s'])('"%s" is an hour and a half', (text) => {
  expect(parseDuration(text)).toBe(5_400_000);
});

test.each(['', '55', '-1h', '1 month', 'h', '1h and'])('"%s" is refused as a duration', (text) => {
  expect(() => parseDuration(text)).toThrow('is not a duration');
});

test('a size or duration as shown can be typed back, and a size never reads larger than it is', () => {
  fc.assert(
    fc.property(fc.nat(2e9), (n) => {
      expect(parseSize(formatSize(n))).toBeLessThanOrEqual(n);
      expect(parseSize(formatSize(n))).toBeGreaterThanOrEqual(n / 2);
      expect(formatDuration(parseDuration(formatDuration(n)))).toBe(formatDuration(n));
    }),
    { seed: 1 },
  );
});

test('arguments split at spaces outside quotes, and nothing is expanded', () => {
  expect(splitWords(`--a "b c" -c 'x="$HOME"' C:\\d\\e ""`)).toEqual(['--a', 'b c', '-c', 'x="$HOME"', 'C:\\d\\e', '']);
  expect(() => splitWords('--a "b')).toThrow('A quote is not closed');
});

test.each([
  ['key # mine', 'key'],
  ['"key"\t# it\'s "mine"', 'key'],
  ["'a # b' # mine", 'a # b'],
  ['"a # b"', 'a # b'],
  ['a#b', 'a#b'],
  ['#fff', '#fff'],
  [' # none yet', ''],
  ['"{"a": "b"}"', '{"a": "b"}'],
])('a comment is no part of the value in K=%s', (written, value) => {
  expect(parseEnvironment(`K=${written}`)).toEqual({ K: value });
});

test("a setting resolves as agent, the CLI's own, project, kind, global, default", () => {
  const key = 'compaction.threshold';
  const subject = { agent: 'a', project: '/p', kind: 'k' };
  const scopes = [
    { agent: 'a' },
    { project: '/p', kind: 'k' },
    { project: '/p' },
    { kind: 'k' },
    {},
    { agent: 'other' },
  ].map((scope, at) => ({ ...scope, values: { [key]: `${at + 1}00k` } }));
  const cli = { [key]: { text: '90k', origin: 'THEIRS' } };
  const resolved = (from: number, own = {}) => {
    const { source, value } = resolveSetting(key, scopes.slice(from), subject, own);
    return `${source} ${value}`;
  };
  expect([resolved(0, cli), resolved(1, cli), ...[1, 2, 3, 4, 5].map((from) => resolved(from))]).toEqual([
    'agent 100000',
    'cli 90000',
    'project 200000',
    'project 300000',
    'kind 400000',
    'global 500000',
    'default 150000',
  ]);
});
