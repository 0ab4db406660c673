import { expect, test } from 'vitest';
import type { Signal } from '../../../app/agent/signals';
import { describePermission, reportActivity } from '../../../main/agents/codex/activity';
import { parseTitle } from '../../../main/agents/codex/title';

const THREAD = '01a2d740-8737-7363-b9e9-24a46';

function setUp() {
  const signals: Signal[] = [];
  return { signals, activity: reportActivity((signal) => signals.push(signal)) };
}

test.each([
  [`Ready | ${THREAD}...`, 'idle', THREAD],
  [`⠴ Thinking | ${THREAD}...`, 'working', THREAD],
  [`[ ! ] Action Required | ${THREAD}...`, 'blocked', THREAD],
  [`⠋ Starting | ${THREAD}...`, null, THREAD],
  ['Ready', 'idle', null],
  ['Working on the parser | project', null, null],
])('reads the title "%s"', (title, activity, thread) => {
  expect(parseTitle(title)).toMatchObject({ activity, thread });
});

test('the title gives the activity only until Codex reports its status', () => {
  const { signals, activity } = setUp();
  activity.title('working', 1);
  activity.programStatus('state=error:app=codex', 2);
  activity.title('working', 3);
  expect(signals).toMatchObject([{ activity: 'working' }, { activity: 'idle' }]);
});

test('a request blocks only once Codex shows it, and is forgotten when answered', () => {
  const { signals, activity } = setUp();
  activity.ask('Wants to run\n  ls', 1);
  expect(signals).toEqual([]);
  activity.programStatus('state=blocked:app=codex:kind=permission', 2);
  activity.programStatus('state=working:app=codex', 3);
  activity.programStatus('state=blocked:app=codex:kind=question', 4);
  activity.ask('Which one?', 3.5);
  expect(signals).toMatchObject([
    { ask: 'Wants to run ls' },
    { activity: 'working' },
    { ask: undefined },
    { ask: 'Which one?', at: 4 },
  ]);
});

test('a patch is described by its files, and a tool with no command by its name', () => {
  const patch = '*** Begin Patch\n*** Update File: a.ts\n-x\n*** Add File: b c.ts\n+y\n*** End Patch';
  expect(describePermission('apply_patch', patch)).toBe('Wants to edit a.ts, b c.ts');
  expect(describePermission('mcp__db__query', undefined)).toBe('Wants to use mcp__db__query');
});
