import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import type { SeenRequest } from '../scripted-cli';

interface InputItem {
  type: string;
  role?: string;
  internal_chat_message_metadata_passthrough?: { content_item_kinds?: string[] };
  content?: { text?: string; encrypted_content?: string }[];
}

export interface CodexRequest extends Pick<SeenRequest, 'kind' | 'prompt' | 'body'> {
  thread: string;
  /** The same on every retry of one request. */
  attempt: string;
  wantsTitle: boolean;
}

export async function readRequest(request: IncomingMessage): Promise<CodexRequest> {
  const body = await text(request);
  const { input } = JSON.parse(body) as { input: InputItem[] };
  const about = JSON.parse(String(request.headers['x-codex-turn-metadata'] ?? '{}')) as Record<string, string>;
  const kind = kindOf(about);
  const said = input.findLast((item) => isFromUser(item) || (kind === 'subagent' && item.type === 'agent_message'));
  const last = said?.content?.at(-1);
  return {
    kind,
    body,
    prompt: last?.text ?? last?.encrypted_content ?? '',
    thread: about.thread_id ?? '',
    attempt: `${about.turn_id} ${kind}`,
    wantsTitle: about.thread_source === 'thread_title',
  };
}

/** Codex sends a skill's text and notes of its own in the user's role too. */
function isFromUser(item: InputItem): boolean {
  return item.internal_chat_message_metadata_passthrough?.content_item_kinds?.includes('user.text') ?? false;
}

function kindOf(about: Record<string, string>): SeenRequest['kind'] {
  if (about.request_kind === 'compaction') return 'compaction';
  if (about.request_kind !== 'turn') return 'side';
  if (about.thread_source === 'subagent') return 'subagent';
  return about.thread_source === 'user' ? 'main' : 'side';
}
