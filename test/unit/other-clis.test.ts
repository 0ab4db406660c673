import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isNewRing } from '../../app/attention';
import { summaryOfScreen } from '../../app/carry-over/summary';
import { partingId, readContext } from '../../main/agents/custom/screen-reading';
import { checkDefinition } from '../../main/agents/kinds';
import { watchAlerts } from '../../main/terminal/alerts';
import { openHeadless } from '../../main/terminal/headless';
import { CLIS_PAGE, withTables } from '../docs/cli-table';

const define = (fields) => checkDefinition('mine', { command: 'mine', ...fields });
const screenOf = (...lines) => ({ rows: lines.map((text) => ({ text })) });

test('the tables in docs/clis.md are current; "npm run docs:clis" writes them', () => {
  const page = readFileSync(CLIS_PAGE, 'utf8').replaceAll('\r\n', '\n');
  // The formatter pads each cell.
  const unpadded = (text) => text.replace(/ +\|/g, ' |').replace(/-{3,}/g, '---');
  expect(unpadded(page)).toBe(unpadded(withTables(page)));
});

test.each([
  ['command', undefined],
  ['command', ' '],
  ['command', 'mine --fast'],
  ['command', './mine'],
  ['args', '"open'],
  ['args', ['--fast']],
  ['newArgs', '--name {id}'],
  ['compact', '/compact\ryes'],
  ['promptPattern', '('],
  ['promptPattern', '.*'],
  ['contextPattern', '\\d+ tokens'],
  ['contextPattern', '(.{1,999})x'],
  ['resume', '--resume'],
])('a bad %s is refused by name: %j', (field, value) => {
  expect(() => define({ [field]: value })).toThrow(new RegExp(`^${field}: `));
});

test.each(['Claude', 'shell', 'two words', '__proto__', ''])('%j cannot name a CLI', (name) => {
  expect(() => checkDefinition(name, { command: 'mine' })).toThrow(/^name: /);
});

test('the lowest size on the screen counts, and what is no size is not read as one', () => {
  const { context } = define({ contextPattern: '(\\S+) tokens' });
  expect(readContext(context, screenOf('12k tokens', '1.2M tokens', ''))).toBe(1_200_000);
  for (const line of ['many tokens', '45% tokens', '99999999999 tokens'])
    expect(readContext(context, screenOf(line))).toBeNull();
});

test('a pattern that would backtrack for ever comes to an end', () => {
  expect(readContext(define({ contextPattern: '^(\\d+)+$' }).context, screenOf(`${'1'.repeat(200)}!`))).toBeNull();
});

test("an id is taken only from this CLI's own resume command, at the end of its screen", () => {
  const recipe = define({ args: 'chat', resumeArgs: '--resume={id}' });
  expect(partingId(recipe, 'Or: mine --resume=ab-12\n\nBye')).toBe('ab-12');
  expect(partingId(recipe, 'mine chat --resume=ab-12')).toBe('ab-12');
  for (const screen of ['undermine --resume=a', 'mine --resume=--yolo', `mine --resume=a${'\nmore'.repeat(10)}`]) {
    expect(partingId(recipe, screen)).toBeNull();
  }
});

test.each([
  ['\x07', ['']],
  ['\x1b]0;A title\x07', []],
  ['\x1b]9;Done; really\x07', ['Done; really']],
  ['\x1b]9;4;1;50\x07', []],
  ['\x1b]777;notify;Build;a;b\x1b\\', ['Build: a;b']],
  ['\x1b]777;precmd\x07', []],
  ['\x1b]99;i=1:d=0;Build\x1b\\\x1b]99;i=1:p=body:e=1;b2s=\x1b\\', ['Build: ok']],
  ['\x1b]99;i=1:p=?;\x1b\\', []],
])('%j alerts with %j', async (output, expected) => {
  const terminal = openHeadless({ cols: 20, rows: 2 });
  const alerts = [];
  watchAlerts(terminal, (text) => alerts.push(text));
  await new Promise((resolve) => terminal.write(output, resolve));
  expect(alerts).toEqual(expected);
});

test('a program that goes on ringing is news again only after a pause or a key', () => {
  const last = { at: 100_000, text: '' };
  expect([isNewRing(last, 0, 129_000), isNewRing(last, 0, 130_000), isNewRing(last, 100_001, 101_000)]).toEqual([
    false,
    true,
    true,
  ]);
});

test("a screen's summary keeps to its limit and keeps the last line", () => {
  const text = fc.string({ maxLength: 5000, size: 'max' });
  fc.assert(
    fc.property(text, text, fc.integer({ min: 1000, max: 6000 }), (screen, instructions, limit) => {
      const summary = summaryOfScreen(`${screen}\nthe end`, { branch: 'main', instructions }, limit);
      return summary.length <= limit && summary.endsWith('the end');
    }),
    { seed: 6, numRuns: 50 },
  );
});
