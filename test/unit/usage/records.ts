import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';

export const NOON = Date.UTC(2027, 0, 1, 12);
const line = (record: object) => `${JSON.stringify(record)}\n`;

export function append(path: string, ...lines: (string | Buffer)[]) {
  mkdirSync(dirname(path), { recursive: true });
  for (const text of lines) appendFileSync(path, text);
}

/** One block of a reply, laid out as Claude Code 2.1 writes it. */
export function replyLine({
  id,
  at = NOON,
  cwd = '/work/shop',
  model = 'claude-opus-5-6',
  block = { type: 'text', text: 'Done.' } as object,
  extra = {},
  input = 10,
  cacheWrite = 0,
  cacheRead = 0,
  output = 1,
}) {
  const usage = {
    input_tokens: input,
    cache_creation_input_tokens: cacheWrite,
    cache_read_input_tokens: cacheRead,
    output_tokens: output,
    output_tokens_details: { thinking_tokens: 0 },
    server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
    service_tier: 'standard',
    cache_creation: { ephemeral_1h_input_tokens: 0, ephemeral_5m_input_tokens: cacheWrite },
    inference_geo: '',
    iterations: [],
    speed: 'standard',
  };
  return line({
    parentUuid: null,
    isSidechain: false,
    message: {
      id,
      type: 'message',
      role: 'assistant',
      model,
      stop_sequence: null,
      content: [block],
      stop_reason: 'tool_use',
      usage,
      stop_details: null,
    },
    requestId: `req_${id}`,
    requestedModel: model,
    promptCacheRequested: '5m',
    type: 'assistant',
    timestamp: new Date(at).toISOString(),
    userType: 'external',
    entrypoint: 'cli',
    cwd,
    version: '2.1.358',
    gitBranch: 'main',
    ...extra,
  });
}

export const rolloutLine = (type: string, payload: object, extra = {}) =>
  line({ timestamp: new Date(NOON).toISOString(), ...extra, type, payload });

export const codexTokens = (input: number, cached: number, output: number) => ({
  input_tokens: input,
  cached_input_tokens: cached,
  output_tokens: output,
  total_tokens: input + output,
});

export const usageRecord = (id: string, usage: object) =>
  rolloutLine('token_usage_record', { thread_id: 't', response_id: id, model: 'gpt-6.3-astra', usage });
