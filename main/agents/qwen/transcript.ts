import type { Signal } from '../../../app/agent/signals';
import { textOf } from '../gemini/parts';
import { firesAt } from './auto-compact';
import { compactionOf, type Line, MESSAGE_MARKERS, promptOf } from './records';

export const SIGNAL_MARKERS = [...MESSAGE_MARKERS, '"qwen-code.api_response"'];

/** What one line of the transcript says. `share` is the part of the window at which this launch compacts. */
export function signalsOf(line: Line, share: number | undefined): Signal[] {
  const { at } = line;
  if (line.type === 'user') return [{ type: 'prompt', text: promptOf(line.message), at }];
  if (line.type === 'assistant') return signalsOfReply(line, share);
  if (line.type !== 'system') return [];
  switch (line.subtype) {
    case 'ui_telemetry': {
      const event = line.systemPayload.uiEvent;
      const { model, input_token_count: prompt, cached_content_token_count: cacheRead } = event;
      // Some providers count reasoning in the output, and others only in the total.
      const output = Math.max(event.output_token_count, event.total_token_count - prompt);
      const usage = { input: Math.max(0, prompt - cacheRead), cacheWrite: 0, cacheRead, output };
      // Not every provider gives each response an id of its own.
      return [{ type: 'request', request: { id: line.uuid, model, ...usage }, at }];
    }
    case 'chat_compression':
      return [{ type: 'compacted', ...compactionOf(line.systemPayload.info), at }];
    case 'rewind':
      return [{ type: 'context', tokens: null, estimated: true, at }];
    default:
      return [];
  }
}

function signalsOfReply(line: Extract<Line, { type: 'assistant' }>, share: number | undefined): Signal[] {
  const { at, model, message, usageMetadata, contextWindowSize: window = null } = line;
  const signals: Signal[] = [];
  if (model) signals.push({ type: 'model', name: model, window, ceiling: window && firesAt(window, share), at });
  if (usageMetadata) signals.push({ type: 'context', tokens: usageMetadata.totalTokenCount, estimated: false, at });
  if (!message.parts.some(({ functionCall }) => functionCall)) {
    signals.push({
      type: 'turn-ended',
      outcome: { kind: 'finished', reply: textOf(message.parts).trim() || null },
      at,
    });
  }
  return signals;
}
