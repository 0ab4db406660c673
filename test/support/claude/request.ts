import type { SeenRequest } from '../scripted-cli';

interface Turn {
  role: string;
  content: string | { type: string; text?: string }[];
}

export interface MessagesRequest {
  model: string;
  stream?: boolean;
  tools?: unknown[];
  messages: Turn[];
}

const COMPACTION = /create a detailed summary/i;
const SUGGESTION = /SUGGESTION MODE/;
const RECAP = /user stepped away/i;
/** What the CLI adds to a user's turn by itself. */
const ADDED = /^\s*<(system-reminder|local-command-|command-name)|^\[Request interrupted/;

function texts(turn: Turn): string[] {
  return typeof turn.content === 'string' ? [turn.content] : turn.content.flatMap((block) => block.text ?? []);
}

export function newestPrompt(request: MessagesRequest): string {
  const said = request.messages.filter((turn) => turn.role === 'user').flatMap(texts);
  return said.findLast((text) => !ADDED.test(text)) ?? '';
}

export function isSuggestion(request: MessagesRequest): boolean {
  return SUGGESTION.test(newestPrompt(request));
}

export function kindOf(request: MessagesRequest, fromSubagent: boolean): SeenRequest['kind'] {
  const prompt = newestPrompt(request);
  if (COMPACTION.test(prompt)) return 'compaction';
  if (!request.tools?.length || SUGGESTION.test(prompt) || RECAP.test(prompt)) return 'side';
  return fromSubagent ? 'subagent' : 'main';
}
