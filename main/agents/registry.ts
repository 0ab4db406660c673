import { Refusal } from '../../app/refusal';
import type { Adapter } from './adapter';
import { claude } from './claude';
import { codex } from './codex';
import { shell } from './shell';

export const adapters: readonly Adapter[] = [claude, codex, shell];

export function adapterFor(kind: string): Adapter {
  const adapter = adapters.find((candidate) => candidate.kind === kind.trim().toLowerCase());
  if (adapter) return adapter;
  throw new Refusal(`"${kind}" is not a kind of agent. Choose from ${adapters.map((known) => known.kind).join(', ')}.`);
}
