import { Refusal } from '../../app/refusal';
import type { Adapter } from './adapter';
import { claude } from './claude';
import { cline } from './cline';
import { cn } from './cn';
import { codex } from './codex';
import { copilot } from './copilot';
import { gemini } from './gemini';
import { grok } from './grok';
import { kilo } from './kilo';
import { kimi } from './kimi';
import { openai } from './openai';
import { opencode } from './opencode';
import { pi } from './pi';
import { qwen } from './qwen';
import { shell } from './shell';

export const adapters: readonly Adapter[] = [
  claude,
  codex,
  gemini,
  qwen,
  opencode,
  kilo,
  copilot,
  pi,
  kimi,
  grok,
  cline,
  cn,
  openai,
  shell,
];

/** Among the kinds above. An engine also has presets and the user's own: see `Kinds`. */
export function adapterFor(kind: string): Adapter {
  return findAdapter(adapters, kind);
}

export function findAdapter(among: readonly Adapter[], kind: string): Adapter {
  const adapter = among.find((candidate) => candidate.kind === kind.trim().toLowerCase());
  if (adapter) return adapter;
  const kinds = among.map((known) => known.kind).join(', ');
  throw new Refusal(`"${kind}" is not a kind of agent. Choose from ${kinds}. "bellows cli add" defines another.`);
}
