import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readAll } from 'node:stream/consumers';
import { checkContext, checkParameters, Rejection } from './rules';

export const KEY = 'sk-made-up-0123456789';

export interface ChatReply {
  text?: string;
  /** Adds reasoning of this many tokens to the context. */
  thinks?: number;
  calls?: [name: string, args: object][];
  /** An item to put after the reasoning. */
  item?: object;
  /** The stream stops after the first half of the text until this settles. A compaction waits as a whole. */
  hold?: Promise<unknown>;
  /** How the stream goes wrong, after the first half of the text. */
  ends?: 'reset' | 'early' | 'failed' | 'incomplete' | 'error';
  status?: number;
  code?: string;
  retryAfter?: string;
}

/** Four characters make a token, and reasoning weighs what it says. */
const tokensOf = (items): number =>
  items.reduce((sum, item) => sum + (item.thinks ?? Math.ceil(JSON.stringify(item).length / 4)), 0);

const textOf = (item) => item?.content.map(({ text }) => text).join('');

/** A scripted Responses API on loopback, which rejects what the real one's documentation forbids. */
export async function startResponsesApi() {
  const issued = new Map<string, string>();
  const weights = new Map<string, number>();
  const windows = new Map<string, string>();
  let serial = 0;
  const size = (items) => tokensOf(items.map((item) => ({ ...item, thinks: weights.get(item.id) })));

  const api = {
    script: [] as ChatReply[],
    compactions: [] as ChatReply[],
    /** For a request with no scripted reply. */
    usual: (_afterTools: boolean): ChatReply => ({}),
    window: 400_000,
    compactsItself: true,
    counts: true,
    /** Further types of item that it takes back. */
    takes: [] as string[],
    /** The context of each stored response. */
    stored: new Map<string, unknown[]>(),
    requests: [] as { path: string; body; bytes: number; prompt: string; context }[],
    rejections: [] as string[],
    billed: { input: 0, cacheWrite: 0, cacheRead: 0, output: 0 },
    to: (path: '' | '/compact' | '/input_tokens') =>
      api.requests.filter((each) => each.path === `/v1/responses${path}`),
    size,
  };

  function sealed(type: string, tokens: number) {
    const id = `${type}_${++serial}`;
    // Signs that a careless copy would change.
    const content = `gAAAA+/=\u2028é"\\ ${serial}${'x'.repeat(200)}`;
    issued.set(id, content);
    weights.set(id, tokens);
    return { id, type, encrypted_content: content };
  }

  function bill(input: number, output: number) {
    const cached = Math.floor(input / 2);
    const written = Math.floor(input / 4);
    api.billed.input += input - cached - written;
    api.billed.cacheRead += cached;
    api.billed.cacheWrite += written;
    api.billed.output += output;
    return {
      input_tokens: input,
      input_tokens_details: { cached_tokens: cached, cache_write_tokens: written },
      output_tokens: output,
      total_tokens: input + output,
    };
  }

  function refuseIfScripted({ status, code, retryAfter }: ChatReply, response: ServerResponse) {
    if (retryAfter) response.setHeader('retry-after', retryAfter);
    if (status) throw new Rejection(`Scripted trouble for ${KEY}`, null, code, status);
  }

  async function compact(context, response: ServerResponse) {
    const reply = api.compactions.shift() ?? {};
    refuseIfScripted(reply, response);
    await reply.hold;
    const item = sealed('compaction', 500);
    const kept = context.filter(({ role }) => role === 'user').slice(-2);
    windows.set(item.id, JSON.stringify([...kept, item]));
    const output = [...kept, { ...item, created_by: 'server' }];
    return { id: `cmp_${++serial}`, object: 'response.compaction', output, usage: bill(size(context), 777) };
  }

  async function respond(body, context, response: ServerResponse) {
    const threshold = body.context_management?.[0].compact_threshold;
    if (threshold && !api.compactsItself)
      throw new Rejection("Unsupported parameter: 'context_management'.", 'context_management');
    const reply = api.script.shift() ?? api.usual(context.at(-1).type === 'function_call_output');
    refuseIfScripted(reply, response);

    const id = `resp_${++serial}`;
    const output = [];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const send = (type: string, rest: object) =>
      response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...rest })}\n\n`);
    const begin = ({ id, type }) => send('response.output_item.added', { item: { id, type } });
    const finish = (item) => send('response.output_item.done', { item, output_index: output.push(item) - 1 });
    const whole = (item) => [begin(item), finish(item)];
    const end = (status: string, rest = {}) => {
      const usage = bill(size(context), size(output));
      send(`response.${status}`, { response: { id, model: body.model, status, output, usage, ...rest } });
      response.end();
    };

    send('response.created', { response: { id, status: 'in_progress', output: [] } });
    const compacts = size(context) >= threshold;
    if (compacts) whole(sealed('compaction', 500));
    const { encrypted_content, ...reasoning } = { ...sealed('reasoning', reply.thinks ?? 10), summary: [] };
    whole(body.include?.includes('reasoning.encrypted_content') ? { ...reasoning, encrypted_content } : reasoning);
    if (reply.item) whole({ id: `item_${++serial}`, ...reply.item });
    for (const [name, args] of reply.calls ?? []) {
      whole({
        id: `fc_${++serial}`,
        type: 'function_call',
        call_id: `call_${serial}`,
        name,
        arguments: JSON.stringify(args),
      });
    }
    if (reply.text !== undefined || !reply.calls) {
      const text = reply.text ?? 'Noted.';
      const half = Math.ceil(text.length / 2);
      const message = { id: `msg_${++serial}`, type: 'message', role: 'assistant', status: 'completed' };
      begin(message);
      send('response.output_text.delta', { delta: text.slice(0, half) });
      await reply.hold;
      if (reply.ends === 'reset') return response.socket.end();
      if (reply.ends === 'early') return response.end();
      if (reply.ends === 'error') return send('error', { code: 'server_error', message: 'It broke' }) && response.end();
      if (reply.ends === 'incomplete') return end('incomplete', { incomplete_details: { reason: 'content_filter' } });
      if (reply.ends === 'failed')
        return end('failed', { error: { code: reply.code ?? 'server_error', message: 'It broke' } });
      send('response.output_text.delta', { delta: text.slice(half) });
      finish({ ...message, content: [{ type: 'output_text', text, annotations: [] }] });
    }
    if (body.store !== false) api.stored.set(id, compacts ? output : [...context, ...output]);
    end('completed');
  }

  const server = createServer(async (request, response) => {
    const json = (status: number, value: object) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
    const path = request.url;
    try {
      const raw = await readAll(request);
      const body = JSON.parse(raw);
      const given = request.headers.authorization;
      if (given !== `Bearer ${KEY}`) throw new Rejection(`Incorrect API key: ${given}`, null, 'invalid_api_key', 401);
      checkParameters(path, body);
      const previous = body.previous_response_id ? api.stored.get(body.previous_response_id) : [];
      if (!previous) throw new Rejection('Not found.', 'previous_response_id', 'previous_response_not_found');
      const context = [...previous, ...body.input];
      const prompt = textOf(context.findLast(({ role }) => role === 'user'));
      api.requests.push({ path, body, bytes: raw.length, prompt, context });
      checkContext(context, issued, windows, api.takes);

      if (path.endsWith('input_tokens')) {
        if (!api.counts) throw new Rejection('No such endpoint.', null, null, 404);
        return json(200, { object: 'response.input_tokens', input_tokens: size(context) });
      }
      if (size(context) > api.window) throw new Rejection('Too long.', 'input', 'context_length_exceeded');
      if (path.endsWith('compact')) json(200, await compact(context, response));
      else await respond(body, context, response);
    } catch (error) {
      const { message, param, code, status = 500 } = error;
      api.rejections.push(message);
      json(status, { error: { message, param, code, type: 'invalid_request_error' } });
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;

  return Object.assign(api, {
    address,
    env: { OPENAI_API_KEY: KEY, OPENAI_BASE_URL: address },
    async close() {
      server.closeAllConnections();
      await new Promise((done) => server.close(done));
    },
  });
}
