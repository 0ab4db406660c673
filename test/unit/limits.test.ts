import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { forecast } from '../../app/limits/pace';
import { asOf, passTime, planWindow, takeReading } from '../../app/limits/readings';
import { windowLabel } from '../../app/limits/wording';
import { HOUR, MINUTE } from '../../app/quantities';
import { trackLimits as trackClaude } from '../../main/agents/claude/limits';
import { trackLimits as trackCodex } from '../../main/agents/codex/limits';

const reading = (minute: number, usedPercent: number, resetsAt = 5 * HOUR) => ({
  family: null,
  at: minute * MINUTE,
  windows: [{ minutes: 300, usedPercent, resetsAt }],
});

function takeAll(...readings) {
  let windows = [];
  const news = readings.flatMap((each) => {
    const update = takeReading(windows, each, each.at);
    windows = [...update.windows];
    return update.news.map(({ kind, window }) => `${kind} ${window.usedPercent}`);
  });
  return { windows, news, shown: planWindow(windows[0]) };
}

describe('readings', () => {
  test('the newest reply wins in any order, and a period warns at most twice', () => {
    const figures = fc.uniqueArray(fc.nat(299), { minLength: 1 });
    const property = fc.property(figures, (minutes) => {
      const { shown, news, windows } = takeAll(...minutes.map((minute) => reading(minute, minute / 3)));
      const newest = Math.max(...minutes);
      expect(shown).toMatchObject({ readAt: newest * MINUTE, usedPercent: newest / 3 });
      expect(news.length).toBeLessThanOrEqual(2);
      expect(news.length > 0).toBe(newest / 3 >= 80);
      expect(windows[0].trail.length).toBeLessThanOrEqual(61);
    });
    fc.assert(property, { seed: 3 });
  });

  test('a wavering figure or reset time warns once, and the next period warns again', () => {
    const { news } = takeAll(
      reading(1, 80),
      reading(2, 79),
      reading(3, 81, 5 * HOUR + 2000),
      reading(4, 95),
      reading(301, 85, 10 * HOUR),
    );
    expect(news).toEqual(['warning 80', 'warning 95', 'warning 85']);
  });

  test('a reset is told once, only after the limit was hit, and also when it comes early', () => {
    expect(passTime(takeAll(reading(1, 99)).windows, 5 * HOUR).news).toEqual([]);
    const { windows } = takeAll(reading(1, 100));
    expect(passTime(windows, 5 * HOUR - 1).news).toEqual([]);
    const passed = passTime(windows, 5 * HOUR);
    expect(passed.news).toMatchObject([{ kind: 'reset' }]);
    expect(takeReading(passed.windows, reading(301, 1, 10 * HOUR), 301 * MINUTE).news).toEqual([]);
    expect(takeAll(reading(1, 100), reading(2, 0)).news).toEqual(['warning 100', 'reset 0']);
  });

  test('a window whose reset has passed is not shown as used', () => {
    const { shown } = takeAll(reading(1, 90));
    expect(asOf(shown, 5 * HOUR - 1).usedPercent).toBe(90);
    expect(asOf(shown, 5 * HOUR)).toMatchObject({ usedPercent: 0, resetsAt: null });
  });

  test('families are kept apart, and a side one goes once it has reset unreported', () => {
    const side = { ...reading(1, 50), family: 'other' };
    expect(takeAll(side, reading(2, 10)).windows).toMatchObject([
      { family: null },
      { family: 'other', usedPercent: 50 },
    ]);
    expect(takeAll(side, reading(301, 1, 10 * HOUR)).windows).toMatchObject([{ family: null }]);
  });

  test('a window is labelled by its length', () => {
    const labels = [300, 299, 10_080, 43_200, 15].map((minutes) => windowLabel({ minutes, family: null }));
    expect(labels).toEqual(['5 h', '5 h', 'Week', '30 d', '15 min']);
  });
});

test.each([
  [
    'runs out at the pace of the last hour',
    [reading(0, 0), reading(90, 10), reading(120, 40)],
    120,
    { kind: 'runs-out', at: 3 * HOUR },
  ],
  ['lasts when the reset comes first', [reading(0, 10), reading(60, 20)], 60, { kind: 'lasts' }],
  ['is unknown from one reading', [reading(0, 70)], 0, { kind: 'unknown' }],
  ['is unknown from a short burst', [reading(0, 10), reading(5, 40)], 5, { kind: 'unknown' }],
  ['is unknown from a rise that may be rounding', [reading(0, 90), reading(20, 91)], 20, { kind: 'unknown' }],
  ['is unknown once the readings have stopped', [reading(0, 10), reading(30, 40)], 61, { kind: 'unknown' }],
])('the forecast %s', (_name, readings, minute, expected) => {
  expect(forecast(takeAll(...readings).shown, minute * MINUTE)).toEqual(expected);
});

test("Claude's figures are dated by their reply, whichever source is read first", () => {
  const signals = [];
  const limits = trackClaude({ emit: (signal) => signals.push(signal), startedAt: 10 });
  const status = (at: number, rate_limits) => limits.status({ session_id: 'a', rate_limits }, at);
  const reply = (at: number) => limits.line({ kind: 'reply', at } as never);
  const seven_day = { used_percentage: 0.57 * 100 };
  reply(5);
  status(20, { five_hour: { used_percentage: 5 }, seven_day });
  reply(100);
  status(110, { five_hour: { used_percentage: 6 }, seven_day });
  status(210, { five_hour: { used_percentage: 7 }, seven_day });
  reply(200);
  status(900, { five_hour: { used_percentage: 7 }, seven_day });
  status(1000, { seven_day });
  expect(signals.map(({ at, windows }) => [at, windows[0].usedPercent])).toEqual([
    [10, 5],
    [100, 6],
    [110, 7],
    [200, 7],
  ]);
  expect(signals[0].windows[1].usedPercent).toBe(57);
});

test("Codex's figures are dated by their reply, not by the end of its tools or by a repeat", () => {
  const signals = [];
  const read = trackCodex((signal) => signals.push(signal));
  const count = (at: number, usedPercent: number) =>
    read({ kind: 'count', at, plan: reading(0, usedPercent) } as never);
  count(5, 4);
  read({ kind: 'output', at: 10 } as never);
  count(500, 5);
  count(900, 5);
  count(1000, 100);
  expect(signals.map(({ at, windows }) => [at, windows[0].usedPercent])).toEqual([
    [10, 5],
    [1000, 100],
  ]);
});
