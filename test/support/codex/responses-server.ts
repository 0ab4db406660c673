import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Reply, type ScriptedCli, type SeenRequest, takeReply } from '../scripted-cli';
import { compactionItem, newId, outputItems } from './output-items';
import { type CodexRequest, readRequest } from './read-request';

/** About what Codex's own instructions take. */
const SMALL_CONTEXT = 14_000;
const OUTPUT_TOKENS = 200;
const LIMIT_LASTS_SECONDS = 3 * 60 * 60;

type Billed = NonNullable<SeenRequest['billed']>;

/** The Responses API, as far as Codex uses it, answering from a script. */
export async function startResponsesServer(): Promise<
  Pick<ScriptedCli, 'script' | 'requests' | 'close'> & { url: string }
> {
  const script: ScriptedCli['script'] = { main: [], subagent: [], compaction: [] };
  const requests: SeenRequest[] = [];
  const contexts = new Map<string, number>();
  const failures = new Map<string, Reply>();
  let plan: Reply['plan'];

  function nextReply({ kind, attempt, prompt, wantsTitle }: CodexRequest): Reply {
    if (kind === 'side') return { text: wantsTitle ? '{"title":"Scripted task"}' : undefined, context: 500 };
    const reply = failures.get(attempt) ?? takeReply(script[kind], prompt) ?? {};
    if (reply.status) failures.set(attempt, reply);
    return reply;
  }

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    if (incoming.method !== 'POST' || incoming.url !== '/v1/responses') return refuse(response, 404);
    const request = await readRequest(incoming);
    const seen: SeenRequest = {
      kind: request.kind,
      prompt: request.prompt,
      body: request.body,
      answeredAt: null,
      billed: null,
    };
    requests.push(seen);
    const reply = nextReply(request);
    await Promise.allSettled([reply.hold]);
    // An interrupted request is neither answered nor billed.
    if (response.destroyed) return;
    if (reply.status) return refuse(response, reply.status);
    plan = reply.plan ?? plan;
    reportPlan(response, plan);

    const before = contexts.get(request.thread) ?? SMALL_CONTEXT;
    const compacting = request.kind === 'compaction';
    seen.billed = bill(compacting ? before + OUTPUT_TOKENS : (reply.context ?? before));
    contexts.set(request.thread, reply.context ?? (compacting ? SMALL_CONTEXT : before));
    stream(response, compacting ? [compactionItem()] : outputItems(reply), seen.billed);
    seen.answeredAt = Date.now();
  }

  const server = createServer((incoming, response) => {
    answer(incoming, response).catch((error) => response.destroy(error));
  });
  // Codex tries a WebSocket first, and takes this answer as the cue to use plain requests.
  server.on('upgrade', (_request, socket) => {
    socket.on('error', () => socket.destroy());
    socket.end('HTTP/1.1 426 Upgrade Required\r\ncontent-length: 0\r\n\r\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    script,
    requests,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

function reportPlan(response: ServerResponse, plan: Reply['plan'] = []): void {
  for (const [index, { minutes, usedPercent, resetsAt }] of plan.entries()) {
    const name = `x-codex-${index === 0 ? 'primary' : 'secondary'}`;
    response.setHeader(`${name}-used-percent`, usedPercent);
    response.setHeader(`${name}-window-minutes`, minutes);
    response.setHeader(`${name}-reset-at`, Number(resetsAt) / 1000);
  }
}

/** Four different parts that add up to `total`, which Codex shows as the context size. */
function bill(total: number): Billed {
  const output = Math.min(OUTPUT_TOKENS, Math.floor(total / 10));
  const cacheRead = Math.floor((total - output) * 0.8);
  const cacheWrite = Math.floor((total - output) * 0.15);
  return { input: total - output - cacheRead - cacheWrite, cacheWrite, cacheRead, output };
}

function stream(response: ServerResponse, items: object[], { input, cacheWrite, cacheRead, output }: Billed): void {
  const id = newId('resp');
  const usage = {
    input_tokens: input + cacheWrite + cacheRead,
    input_tokens_details: { cached_tokens: cacheRead, cache_write_tokens: cacheWrite },
    output_tokens: output,
    output_tokens_details: { reasoning_tokens: Math.floor(output / 4) },
    total_tokens: input + cacheWrite + cacheRead + output,
  };
  const events = [
    { type: 'response.created', response: { id } },
    ...items.map((item, index) => ({ type: 'response.output_item.done', output_index: index, item })),
    { type: 'response.completed', response: { id, status: 'completed', usage } },
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
}

function refuse(response: ServerResponse, status: number): void {
  const headers = { 'content-type': 'application/json', 'retry-after': '0' };
  if (status !== 429) {
    response.writeHead(status, headers).end(JSON.stringify({ error: { message: 'Scripted failure' } }));
    return;
  }
  const resetsAt = Math.floor(Date.now() / 1000) + LIMIT_LASTS_SECONDS;
  response.writeHead(status, {
    ...headers,
    'x-codex-primary-used-percent': 100,
    'x-codex-primary-window-minutes': 300,
    'x-codex-primary-reset-at': resetsAt,
  });
  response.end(JSON.stringify({ error: { type: 'usage_limit_reached', resets_at: resetsAt } }));
}
