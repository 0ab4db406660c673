import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import type { Reply, ScriptedCli, SeenRequest } from './scripted-cli';

const SMALL_CONTEXT = 14_000;
const OUTPUT_TOKENS = 200;

export interface ChatRequest {
  model: string;
  stream?: boolean;
  tools?: { function?: { name: string } }[];
  messages: { role: string; content?: string | { text?: string }[] | null }[];
}

/** What differs between the CLIs that speak this API. */
export interface Dialect {
  /** A request that the CLI does not record is `side`, a compaction's included. */
  kindOf(request: ChatRequest): SeenRequest['kind'];
  /** The newest thing that the user said, where the CLI adds words of its own. */
  promptOf?(request: ChatRequest): string;
  /** The call that runs a shell command, with or without asking for approval. */
  shell(command: string, approve: boolean): { name: string; arguments: object };
  /** The call that runs a subagent and waits for it. */
  spawn?(prompt: string): { name: string; arguments: object };
  /** The call of an MCP server's tool. */
  mcp?(call: Reply['mcp']): { name: string; arguments: object };
  /** The answer to a compaction or a side request, where the CLI expects some form. */
  answer?(request: ChatRequest, kind: SeenRequest['kind']): string | undefined;
  /** Set where a compaction's usage is missing from the CLI's records, so that it is not expected in spend. */
  compactionUnrecorded?: boolean;
  /** Set where the CLI's context size leaves out the reply's own tokens. */
  contextIsInput?: boolean;
}

export function textOf({ content }: ChatRequest['messages'][number]): string {
  return typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('\n');
}

const lastPrompt = ({ messages }: ChatRequest) =>
  textOf(messages.findLast(({ role }) => role === 'user') ?? { role: '' });

/** The Chat Completions API on loopback, answering from a script. */
export async function startChatServer(
  dialect: Dialect,
): Promise<Pick<ScriptedCli, 'script' | 'requests' | 'close'> & { url: string }> {
  const script: ScriptedCli['script'] = { main: [], subagent: [], compaction: [] };
  const requests: SeenRequest[] = [];
  /** By body, which a retry sends again. */
  const failures = new Map<string, Reply>();
  let context = SMALL_CONTEXT;

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const json = (status: number, value: object) =>
      void response
        .writeHead(status, { 'content-type': 'application/json', 'retry-after': '0' })
        .end(JSON.stringify(value));
    if (!incoming.url?.endsWith('/chat/completions')) return json(404, { error: { message: 'Not scripted' } });
    const body = await readText(incoming);
    const request: ChatRequest = JSON.parse(body);
    const kind = dialect.kindOf(request);
    const seen: SeenRequest = {
      kind,
      prompt: (dialect.promptOf ?? lastPrompt)(request),
      body,
      answeredAt: null,
      billed: null,
    };
    requests.push(seen);
    const reply =
      failures.get(body) ?? (kind === 'side' || kind === 'helper' ? { context: 500 } : script[kind].shift()) ?? {};
    await Promise.allSettled([reply.hold]);
    if (response.destroyed) return;
    if (reply.status) {
      failures.set(body, reply);
      return json(reply.status, { error: { message: 'Scripted failure' } });
    }

    const size = reply.context ?? context;
    if (kind === 'main' || kind === 'compaction') context = kind === 'main' ? size : SMALL_CONTEXT;
    const input = dialect.contextIsInput ? size : size - OUTPUT_TOKENS;
    const cacheRead = Math.floor(input * 0.8);
    const usage = {
      prompt_tokens: input,
      prompt_tokens_details: { cached_tokens: cacheRead },
      completion_tokens: OUTPUT_TOKENS,
      completion_tokens_details: { reasoning_tokens: OUTPUT_TOKENS / 4 },
      total_tokens: input + OUTPUT_TOKENS,
    };
    const message = messageOf(reply, dialect.answer?.(request, kind), dialect);
    const finish_reason = message.tool_calls ? 'tool_calls' : 'stop';
    const head = { id: `chatcmpl-${randomUUID()}`, created: Math.floor(Date.now() / 1000), model: request.model };
    if (request.stream) {
      const chunks = [
        { choices: [{ index: 0, delta: message }] },
        { choices: [{ index: 0, delta: {}, finish_reason }] },
        { choices: [], usage },
      ];
      const events = chunks.map((chunk) => JSON.stringify({ ...head, object: 'chat.completion.chunk', ...chunk }));
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.end([...events, '[DONE]'].map((event) => `data: ${event}\n\n`).join(''));
    } else {
      json(200, { ...head, object: 'chat.completion', choices: [{ index: 0, message, finish_reason }], usage });
    }
    seen.answeredAt = Date.now();
    if (kind !== 'compaction' || !dialect.compactionUnrecorded) {
      seen.billed = { input: input - cacheRead, cacheWrite: 0, cacheRead, output: OUTPUT_TOKENS };
    }
  }

  const server = createServer((incoming, response) => {
    answer(incoming, response).catch((error) => response.destroy(error));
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

function messageOf({ text, run, approve, spawn, mcp }: Reply, expected: string | undefined, dialect: Dialect) {
  const command = run ?? approve ?? spawn ?? mcp?.tool;
  if (command === undefined) return { role: 'assistant', content: text ?? expected ?? 'Done.' };
  const { name, arguments: args } =
    (mcp && dialect.mcp(mcp)) || (spawn ? dialect.spawn(spawn) : dialect.shell(command, approve !== undefined));
  const call = {
    index: 0,
    id: `call_${randomUUID().slice(0, 8)}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(args) },
  };
  return { role: 'assistant', content: text ?? null, tool_calls: [call] };
}
