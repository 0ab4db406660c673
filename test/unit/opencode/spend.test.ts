import { expect, test } from 'vitest';
import { reportSpend } from '../../../resources/hooks/opencode-spend.mjs';

/** Times are relative to the start of the process. Without `session`, the interface does not know it yet. */
test.each([
  ['one that was first heard of when it was done', { session: 10_000, created: 20_000 }, 1],
  ['one that was under way in an unknown conversation', { created: 20_000, underWay: true }, 1],
  ["a fork's copy", { session: 30_000, created: 20_000 }, 0],
  ["a fork's copy that comes before the fork", { created: 20_000 }, 0],
  ["an earlier process's", { session: -30_000, created: -20_000 }, 0],
])('of requests, %s (%j) is reported %i times', (_name, { session, created, underWay }, times) => {
  const now = Date.now();
  const reports = [];
  let updated: (event: object) => void;
  const event = { on: (_type, listener) => (updated = listener) };
  const state = { session: { get: () => session && { time: { created: now + session } } } };
  reportSpend({ event, state }, (report) => reports.push(report));

  const announce = (completed?: number) =>
    updated({ properties: { info: { id: 'm', role: 'assistant', time: { created: now + created, completed } } } });
  if (underWay) announce();
  announce(now + created + 1);
  expect(reports).toHaveLength(times);
});
