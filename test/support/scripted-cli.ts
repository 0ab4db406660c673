/** What a test needs to drive one real CLI against its scripted model, in terms that every CLI shares. */

import type { LimitWindow } from '../../app/agent/signals';

export interface Reply {
  text?: string;
  /** The context size that the CLI will show after this reply. */
  context?: number;
  /** Runs a shell command that needs no approval, so that the turn goes on to the next reply. */
  run?: string;
  /** Asks to run a shell command that opens the CLI's permission dialog. */
  approve?: string;
  /** Starts a subagent with this prompt. Its requests take their replies from `subagent`. */
  spawn?: string;
  /** Calls a tool of an MCP server. */
  mcp?: { server: string; tool: string; input?: object };
  /** Waits for a request whose newest prompt holds this, where several agents share the script. */
  for?: string;
  /** Answers with this HTTP status, and again on every retry. 429 is a usage limit. */
  status?: number;
  /** The reply is held back until this settles. */
  hold?: Promise<unknown>;
  /** Reports a one-hour cache, where the provider reports one at all. */
  hourCache?: boolean;
  /** The plan's use, which this reply and all later ones report. Claude Code shows it only with a subscription. */
  plan?: LimitWindow[];
}

/** Removes from `replies` the first that a request with this prompt may have. */
export function takeReply(replies: Reply[], prompt: string): Reply | undefined {
  const at = replies.findIndex((reply) => prompt.includes(reply.for ?? ''));
  return at < 0 ? undefined : replies.splice(at, 1)[0];
}

export interface SeenRequest {
  /** `side` is what the CLI asks for itself, such as a title. `helper` is the same, where spend must have it. */
  kind: 'main' | 'subagent' | 'compaction' | 'side' | 'helper';
  /** The newest thing that the user said. */
  prompt: string;
  /** The whole request, as JSON. */
  body: string;
  /** When the reply was complete, and what it was billed. Null until then, and for an error. */
  answeredAt: number | null;
  billed: { input: number; cacheWrite: number; cacheRead: number; output: number } | null;
}

export interface ScriptedCli {
  kind: string;
  /** Made-up keys and the server's address, for the agent's environment. */
  env: Record<string, string>;
  /** Arguments that the CLI needs against a scripted model. */
  args: string[];
  /** Push replies on. With none left a request gets a short answer that leaves the context as it was, or small after a compaction. */
  script: { main: Reply[]; subagent: Reply[]; compaction: Reply[] };
  requests: SeenRequest[];
  close(): Promise<void>;
}

/** Starts the model server on loopback, and writes the CLI's config into a throwaway home that trusts `folders`. */
export type StartScriptedCli = (home: string, folders: string[]) => Promise<ScriptedCli>;
