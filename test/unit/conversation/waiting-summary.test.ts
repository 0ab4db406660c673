import { expect, test } from 'vitest';
import { describeWaitingSummary } from '../../../app/carry-over/wording';
import { kindView } from '../../../main/agents/detect';
import { adapterFor } from '../../../main/agents/registry';

test.each([
  ['claude', true, 'will go ahead of your next message'],
  ['claude', false, 'one typed here goes without the summary'],
  ['gemini', false, 'one typed here goes without the summary'],
  ['opencode', true, 'will go ahead of your next message'],
])('the terminal promises a summary only where a hook can add it: %s, hooks %s', (kind, hooks, text) => {
  expect(describeWaitingSummary({ hooks, pid: 1 }, kindView(adapterFor(kind)))).toContain(text);
});
