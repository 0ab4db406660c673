import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { stringify } from 'smol-toml';
import { type ChatRequest, startChatServer } from './chat-completions';
import { SPAWN } from './qwen';
import type { StartScriptedCli } from './scripted-cli';

const SHELL = 'run_shell_command';

export const GEMINI_SETTINGS = {
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  security: { auth: { selectedType: 'gemini-api-key' } },
  tools: { useRipgrep: false },
};
const POLICY = { rule: [{ toolName: SHELL, commandPrefix: ['echo', 'sleep'], decision: 'allow', priority: 100 }] };

const ANSWERS = {
  compaction: '<state_snapshot>The work.</state_snapshot>',
  helper: JSON.stringify({
    reasoning: 'Scripted.',
    model_choice: 'pro',
    complexity_reasoning: '',
    complexity_score: 90,
  }),
};

const prompts = ({ messages }: ChatRequest) =>
  messages.filter(({ role }) => role === 'user').flatMap(({ content }) => content.map(({ text }) => text));

export const startGemini: StartScriptedCli = async (home) => {
  const { url, close, ...scripted } = await startChatServer({
    kindOf(request) {
      if (!request.tools?.length) return prompts(request).at(-1).includes('<state_snapshot>') ? 'compaction' : 'helper';
      return request.tools.some((tool) => tool.function.name === 'complete_task') ? 'subagent' : 'main';
    },
    promptOf: (request) => prompts(request).findLast((text) => !text.startsWith('<hook_context>')),
    shell(command) {
      if (command === 'complete_task') return { name: command, arguments: { result: { response: 'Helped.' } } };
      return command.startsWith(SPAWN)
        ? { name: 'invoke_agent', arguments: { agent_name: 'generalist', prompt: command } }
        : { name: SHELL, arguments: { command } };
    },
    mcp: ({ server, tool }) => ({ name: `mcp_${server}_${tool}`, arguments: {} }),
    answer: (_request, kind) => ANSWERS[kind],
  });
  const server = createServer((incoming, response) => {
    translate(url, incoming, response).catch((error) => response.destroy(error));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  mkdirSync(join(home, '.gemini', 'policies'), { recursive: true });
  writeFileSync(join(home, '.gemini', 'policies', 'scripted.toml'), stringify(POLICY));
  writeFileSync(join(home, '.gemini', 'settings.json'), JSON.stringify(GEMINI_SETTINGS));
  return {
    kind: 'gemini',
    args: ['--skip-trust', '-m', 'gemini-2.5-pro'],
    env: {
      GEMINI_API_KEY: 'made-up',
      GOOGLE_GEMINI_BASE_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    },
    ...scripted,
    async close() {
      server.close().closeAllConnections();
      await close();
    },
  };
};

/** Answers a request to the Gemini API from the scripted Chat Completions server at `url`. */
async function translate(url: string, incoming: IncomingMessage, response: ServerResponse): Promise<void> {
  const [, model, method] = /models\/(.+):(\w+)/.exec(incoming.url) ?? [];
  if (!/generateContent/i.test(method)) return void response.writeHead(404).end();
  const { contents, tools = [] } = await json(incoming);
  const request: ChatRequest = {
    model,
    tools: tools.flatMap(({ functionDeclarations = [] }) =>
      functionDeclarations.map(({ name }) => ({ function: { name } })),
    ),
    messages: contents.map(({ role, parts }) => ({
      role,
      content: parts.filter(({ text }) => text),
      results: parts.flatMap(({ functionResponse }) => functionResponse ?? []),
    })),
  };
  const gone = new AbortController();
  response.on('close', () => gone.abort());
  const answer = await fetch(`${url}/chat/completions`, {
    method: 'POST',
    body: JSON.stringify(request),
    signal: gone.signal,
  });
  const { id, choices, usage, error } = await answer.json();
  if (error) {
    response.writeHead(answer.status, { 'content-type': 'application/json' });
    return void response.end(JSON.stringify({ error: { ...error, code: answer.status } }));
  }

  const { content, tool_calls: calls = [] } = choices[0].message;
  const parts = [
    ...(content ? [{ text: content }] : []),
    ...calls.map(({ function: call }) => ({ functionCall: { name: call.name, args: JSON.parse(call.arguments) } })),
  ];
  const thoughts = usage.completion_tokens_details.reasoning_tokens;
  const body = JSON.stringify({
    responseId: id,
    modelVersion: model,
    candidates: [{ index: 0, content: { role: 'model', parts }, finishReason: 'STOP' }],
    usageMetadata: {
      promptTokenCount: usage.prompt_tokens,
      cachedContentTokenCount: usage.prompt_tokens_details.cached_tokens,
      candidatesTokenCount: usage.completion_tokens - thoughts,
      thoughtsTokenCount: thoughts,
      totalTokenCount: usage.total_tokens,
    },
  });
  const streams = method.startsWith('stream');
  response.writeHead(200, { 'content-type': streams ? 'text/event-stream' : 'application/json' });
  response.end(streams ? `data: ${body}\n\n` : body);
}
