import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../../main/agents/openai/api';

/** A server that completes every reply with `usage`, and answers every count with it. */
async function reporting(usage: object) {
  const server = createServer((request, response) => {
    const counts = request.url.endsWith('input_tokens');
    const event = { type: 'response.completed', response: { id: 'r', output: [], usage } };
    response.writeHead(200, { 'content-type': counts ? 'application/json' : 'text/event-stream', connection: 'close' });
    response.end(counts ? JSON.stringify(usage) : `data: ${JSON.stringify(event)}\n\n`);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const spent = [];
  const access = { address: `http://127.0.0.1:${server.address().port}`, key: 'made-up' };
  const api = connect(access, { model: 'm' }, new AbortController().signal, { spent: (each) => spent.push(each) });
  const { tokens } = await api.respond({ input: [], threshold: null });
  return { spent, tokens, counted: await api.count([]) };
}

test('a part of the usage that a server gives as null counts as none', async () => {
  const details = { cached_tokens: 40, cache_write_tokens: null };
  expect(await reporting({ input_tokens: 100, output_tokens: 5, input_tokens_details: details })).toEqual({
    spent: [{ id: 'r', model: 'm', input: 60, cacheRead: 40, cacheWrite: 0, output: 5 }],
    tokens: 105,
    counted: 100,
  });
});

test.each([{}, { input_tokens: '100', output_tokens: '5' }])('usage of %j is unknown', async (usage) => {
  expect(await reporting(usage)).toEqual({ spent: [], tokens: null, counted: null });
});
