import { expect, test } from 'vitest';
import { item } from '../../../main/agents/cn/history';
import { makeMeter, totals } from '../../../main/agents/cn/meter';

const none = totals.parse(undefined);
const used = {
  promptTokens: 1000,
  completionTokens: 5,
  promptTokensDetails: { cachedTokens: 700, cacheWriteTokens: 200 },
};
const reply = item.parse({ message: { role: 'assistant', usage: { model: 'm' } } });

test.each([
  ["beside the prompt count from Anthropic's API", false, 1000, 1905],
  ['inside it through the AI SDK', true, 100, 1005],
])('cached tokens are %s', (_name, viaAiSdk, input, tokens) => {
  const meter = makeMeter(viaAiSdk);
  meter({ at: 1, id: 'a', totalsBefore: none, totals: used, added: [] });
  expect(meter({ at: 2, id: 'a', totalsBefore: used, totals: used, added: [reply] })).toMatchObject([
    { type: 'model' },
    { request: { input, cacheRead: 700, cacheWrite: 200, output: 5 } },
    { tokens },
  ]);
});

test('replies loaded from another conversation are not spend', () => {
  expect(makeMeter(false)({ at: 1, id: 'a', totalsBefore: used, totals: used, added: [reply] })).toEqual([]);
});
