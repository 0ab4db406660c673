import { expect, test } from 'vitest';
import { formatThreshold, positionOf, STOPS, thresholdWarnings } from '../../../app/compaction/threshold-choice';

test('a value stands at its stop, or between its neighbours', () => {
  expect(STOPS.map(positionOf)).toEqual([0, 1, 2, 3, 4, 5, 6]);
  expect([50_000, 125_000, 750_000, 2_000_000].map(positionOf)).toEqual([0.5, 1.5, 5.5, 6]);
});

test('a threshold is never rounded', () => {
  expect([167_000, 120_500, 1_250_000, 1_000_000].map(formatThreshold)).toEqual(['167K', '120,500', '1,250,000', '1M']);
});

test('a value is warned of only below the present size or above the window', () => {
  const warnings = (value) => thresholdWarnings(value, { tokens: 120_000, window: 200_000, estimated: false, at: 0 });
  expect(warnings(100_000)).toEqual([expect.stringContaining('below the present size of 120K')]);
  expect(warnings(300_000)).toEqual([expect.stringContaining("above the model's window of 200K")]);
  expect([150_000, 200_000, null].flatMap(warnings)).toEqual([]);
});
