import { randomUUID } from 'node:crypto';
import type { Reply, SeenRequest } from '../scripted-cli';

/** The description of a command that the throwaway home's rules ask about. */
export const NEEDS_APPROVAL = 'Needs your approval';

type Billed = NonNullable<SeenRequest['billed']>;
type Block = { type: 'text'; text: string } | { type: 'tool_use'; id: string; name: string; input: object };

export interface ClaudeReply extends Reply {
  /** Calls any of the CLI's tools. */
  tool?: { name: string; input: object };
  /** Holds back the suggestion that follows this reply. The CLI drops one that comes before its turn is over. */
  holdSuggestion?: Promise<unknown>;
}

const newId = (prefix: string): string => `${prefix}_${randomUUID().replaceAll('-', '')}`;

export function bill(context: number): Billed {
  const input = Math.min(10, context);
  const cacheWrite = Math.min(1000, context - input);
  return { input, cacheWrite, cacheRead: context - input - cacheWrite, output: 50 };
}

function toolsOf({ run, approve, spawn, mcp, tool }: ClaudeReply): { name: string; input: object }[] {
  return [
    run && { name: 'Bash', input: { command: run, description: run } },
    approve && { name: 'Bash', input: { command: approve, description: NEEDS_APPROVAL } },
    spawn && { name: 'Agent', input: { prompt: spawn, description: 'Subtask', subagent_type: 'general-purpose' } },
    mcp && { name: `mcp__${mcp.server}__${mcp.tool}`, input: mcp.input ?? {} },
    tool,
  ].filter((call) => typeof call === 'object');
}

export function buildMessage(model: string, reply: ClaudeReply, defaultText: string, billed: Billed) {
  const calls = toolsOf(reply).map((call): Block => ({ type: 'tool_use', id: newId('toolu'), ...call }));
  const text = reply.text ?? (calls.length === 0 ? defaultText : undefined);
  const content: Block[] = text === undefined ? calls : [{ type: 'text', text }, ...calls];
  return {
    id: newId('msg'),
    type: 'message',
    role: 'assistant',
    model,
    content,
    stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn',
    stop_sequence: null,
    usage: {
      input_tokens: billed.input,
      cache_creation_input_tokens: billed.cacheWrite,
      cache_read_input_tokens: billed.cacheRead,
      cache_creation: {
        ephemeral_5m_input_tokens: reply.hourCache ? 0 : billed.cacheWrite,
        ephemeral_1h_input_tokens: reply.hourCache ? billed.cacheWrite : 0,
      },
      output_tokens: billed.output,
    },
  };
}

/** As the real API streams it: the output count is only final in the last event but one. */
export function asEventStream(message: ReturnType<typeof buildMessage>): string {
  const { content, stop_reason, usage } = message;
  const opening = { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
  const events = [
    { type: 'message_start', message: opening },
    ...content.flatMap((block, index) => {
      const [empty, delta] =
        block.type === 'text'
          ? [{ text: '' }, { type: 'text_delta', text: block.text }]
          : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
      return [
        { type: 'content_block_start', index, content_block: { ...block, ...empty } },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ];
    }),
    { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: usage.output_tokens } },
    { type: 'message_stop' },
  ];
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
}
