import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Signal } from '../../../app/agent/signals';
import { trackActivity } from '../../../main/agents/claude/activity';
import { type Background, trackBackground } from '../../../main/agents/claude/background';
import { trackCompactions } from '../../../main/agents/claude/compactions';
import { trackMeter } from '../../../main/agents/claude/meter';

function collect() {
  const signals: Signal[] = [];
  const of = (type: Signal['type']) => signals.filter((signal) => signal.type === type);
  return { emit: (signal: Signal) => signals.push(signal), of };
}

const reply = (tokens: number, at: number) => ({
  kind: 'reply' as const,
  at,
  sidechain: false,
  request: { id: `${at}`, model: 'm', input: tokens, cacheWrite: 0, cacheRead: 0, output: 1 },
  ref: undefined,
  text: '',
  cacheLifetime: undefined,
});
const status = (tokens: number) => ({
  session_id: 'id',
  context_window: {
    current_usage: { input_tokens: tokens, cache_creation_input_tokens: 0, cache_read_input_tokens: 0 },
  },
});

test('a status line that lags behind a compaction does not bring the old size back', () => {
  const { emit, of } = collect();
  const meter = trackMeter(emit, () => true);
  meter.status(status(0), 1);
  meter.line(reply(157_000, 10));
  meter.line({ kind: 'compacted', at: 20, sidechain: false, before: 157_000, after: 3000, cause: 'command' });
  meter.status(status(157_000), 30);
  meter.dialogOpened();
  meter.status(status(0), 40);
  expect(of('context').at(-1)).toMatchObject({ tokens: 3000, estimated: true });
});

test('a rewind changes the size and not the time of the last request', () => {
  const { emit, of } = collect();
  const meter = trackMeter(emit, () => true);
  meter.status(status(40_000), 1);
  meter.line(reply(90_000, 10));
  meter.dialogOpened();
  meter.status(status(40_000), 5000);
  expect(of('context').at(-1)).toMatchObject({ tokens: 40_000, at: 11 });
});

test('background work comes out the same in whatever order its sources arrive', () => {
  const reports: ((background: Background) => void)[] = [
    (background) => background.started('killed', 'subagent', 1),
    (background) => background.quiet(false, 2),
    (background) => background.started('done', 'subagent', 3),
    (background) => background.started('server', 'shell', 4),
    (background) =>
      background.listed(
        new Map([
          ['done', 'subagent'],
          ['server', 'shell'],
        ]),
        5,
      ),
    (background) => background.ended('done', 6),
    (background) => background.started('running', 'subagent', 7),
  ];
  const property = fc.property(fc.shuffledSubarray(reports, { minLength: reports.length }), (order) => {
    const { emit, of } = collect();
    const background = trackBackground({ emit, startedAt: 0 });
    for (const report of order) report(background);
    expect(of('background').at(-1)).toMatchObject({ subagents: 1, shells: 1 });
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ['started idle', [{ reason: null }]],
  ['idle started', [{ reason: null }]],
  ['started idle error', [{ reason: 'Overloaded' }]],
  ['started idle succeeded', []],
  ['succeeded idle started', []],
  ['idle inherited', [{ reason: null }]],
  ['idle succeeded inherited', []],
])('a compaction whose reports arrive as "%s" fails with %j', (order, failures) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { emit, of } = collect();
  const compactions = trackCompactions(emit);
  const reports: Record<string, () => void> = {
    started: () => compactions.started('command', 1),
    inherited: () => compactions.inherited(1),
    error: () => compactions.requestFailed('Overloaded'),
    succeeded: () => compactions.succeeded(2),
    idle: () => compactions.movedOn(3),
  };
  for (const name of order.split(' ')) reports[name]();
  vi.runAllTimers();
  expect(of('compaction-failed')).toMatchObject(failures);
});

test('the session file overrules status reports, which stand in until there is one', () => {
  const { emit, of } = collect();
  const activity = trackActivity(emit, () => {});
  const report = (state: string, at: number, message?: string) =>
    activity.report({ state, kind: undefined, id: undefined, message }, at);
  const session = { sessionId: 'id', cwd: '/', startedAt: 0 };

  report('working', 1);
  activity.session({ ...session, status: 'shell' }, 2);
  report('working', 3);
  report('blocked', 4, 'answer: Which one?');
  activity.session({ ...session, status: 'waiting' }, 5);
  expect(of('activity')).toMatchObject([
    { activity: 'working' },
    { activity: 'idle' },
    { activity: 'blocked', ask: 'Asks: Which one?' },
  ]);
});
