import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { type Reply, type ScriptedCli, type SeenRequest, takeReply } from '../scripted-cli';
import { asEventStream, bill, buildMessage, type ClaudeReply } from './message';
import { isSuggestion, kindOf, type MessagesRequest, newestPrompt } from './request';

/** What the model suggests that the user type next, where the CLI's suggestions are turned on. */
export const SUGGESTED_PROMPT = 'run the tests';
/** How long after a scripted 429 its limit resets, in milliseconds. */
export const LIMIT_RESETS_IN = 3 * 3_600_000;

const SMALL_CONTEXT = 20_000;
const SIDE_CONTEXT = 1200;
const DEFAULT_TEXT = {
  main: 'Done.',
  subagent: 'The subtask is done.',
  compaction: '<summary>The work so far, in short.</summary>',
  side: '{"title":"Scripted conversation"}',
};
const ERROR_TYPES: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
};

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

function sendError(response: ServerResponse, status: number): void {
  response.setHeader('x-should-retry', 'false');
  if (status === 429) {
    response.setHeader('anthropic-ratelimit-unified-status', 'rejected');
    response.setHeader('anthropic-ratelimit-unified-representative-claim', 'five_hour');
    response.setHeader('anthropic-ratelimit-unified-reset', Math.floor((Date.now() + LIMIT_RESETS_IN) / 1000));
  }
  const error = { type: ERROR_TYPES[status] ?? 'api_error', message: 'The script says that this request fails' };
  sendJson(response, status, { type: 'error', error });
}

function reportPlan(response: ServerResponse, plan: Reply['plan'] = []): void {
  for (const { minutes, usedPercent, resetsAt } of plan) {
    const name = `anthropic-ratelimit-unified-${minutes === 300 ? '5h' : '7d'}`;
    response.setHeader('anthropic-ratelimit-unified-status', 'allowed');
    response.setHeader(`${name}-utilization`, usedPercent / 100);
    response.setHeader(`${name}-reset`, Number(resetsAt) / 1000);
  }
}

/** A Messages API on loopback that answers from a script. */
export async function startModelServer(): Promise<
  Pick<ScriptedCli, 'script' | 'requests' | 'close'> & { url: string }
> {
  const script: ScriptedCli['script'] = { main: [], subagent: [], compaction: [] };
  const requests: SeenRequest[] = [];
  /** By conversation, since several agents may share the server. */
  const contexts = new Map<unknown, number>();
  /** By the messages that were refused, which a retry sends again. */
  const refusals = new Map<string, Reply>();
  let plan: Reply['plan'];
  let suggestionHold: ClaudeReply['holdSuggestion'];

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const request = (await json(incoming)) as MessagesRequest;
    const kind = kindOf(request, 'x-claude-code-agent-id' in incoming.headers);
    const seen: SeenRequest = {
      kind,
      prompt: newestPrompt(request),
      body: JSON.stringify(request),
      answeredAt: null,
      billed: null,
    };
    requests.push(seen);

    const retried = !request.stream && refusals.get(JSON.stringify(request.messages));
    const reply: ClaudeReply = retried || (kind !== 'side' && takeReply(script[kind], seen.prompt)) || {};
    if (kind === 'main') suggestionHold = reply.holdSuggestion;
    await (isSuggestion(request) ? suggestionHold : reply.hold);
    if (response.destroyed) return;
    response.setHeader('request-id', `req_${randomUUID()}`);
    plan = reply.plan ?? plan;
    reportPlan(response, plan);
    if (reply.status) {
      refusals.set(JSON.stringify(request.messages), reply);
      return sendError(response, reply.status);
    }

    const conversation = incoming.headers['x-claude-code-session-id'];
    const unchanged = kind === 'subagent' ? undefined : kind === 'side' ? SIDE_CONTEXT : contexts.get(conversation);
    const context = reply.context ?? unchanged ?? SMALL_CONTEXT;
    if (kind === 'main') contexts.set(conversation, context);
    if (kind === 'compaction') contexts.delete(conversation);

    const billed = bill(context);
    const text = isSuggestion(request) ? SUGGESTED_PROMPT : DEFAULT_TEXT[kind];
    const message = buildMessage(request.model, reply, text, billed);
    if (request.stream) response.writeHead(200, { 'content-type': 'text/event-stream' }).end(asEventStream(message));
    else sendJson(response, 200, message);
    Object.assign(seen, { answeredAt: Date.now(), billed });
  }

  const server = createServer((incoming, response) => {
    const path = incoming.url?.split('?')[0];
    if (path === '/v1/messages') answer(incoming, response).catch((error) => response.destroy(error));
    else if (path === '/v1/messages/count_tokens') sendJson(response, 200, { input_tokens: 100 });
    else sendError(response, 404);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    script,
    requests,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
