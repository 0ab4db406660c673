import type { Signal, TurnOutcome } from '../../../app/agent/signals';
import type { Observation } from '../adapter';
import { pathsOf } from '../shared/records/paths';
import type { Activity } from '../shared/screen/screen-activity';
import { askOf } from './parts';
import { type Line, MARKERS, promptOf, REPLY_MARKER, type Reply, readRecord, usageOf } from './records';

/** Gemini CLI gives every Gemini model this window. */
export const WINDOW = 1_048_576;
const QUOTA = /RESOURCE_EXHAUSTED|\b429\b|quota/i;

/** Turns one transcript's lines, and what the screen says, into signals. */
export class Turns {
  readonly #emit: Observation['emit'];
  #activity: Activity['activity'] | undefined;
  #activityAt = 0;
  #loaded = false;
  #ask: string | undefined;
  /** A prompt is followed by a `$set`, which tells it from a copy of one. */
  #prompt: Signal | null = null;
  /** Tool calls are added to a reply later, so it ends the turn only once Gemini is idle. */
  #end: Signal | null = null;
  #size: number | null;
  #last: { id: string; at: number };

  constructor(emit: Observation['emit'], known: Observation['known']['context'] = null) {
    this.#emit = emit;
    this.#size = known?.tokens ?? null;
    this.#last = { id: '', at: known?.at ?? 0 };
  }

  activity(activity: Activity['activity'], at: number): void {
    if (activity === this.#activity) return;
    this.#activity = activity;
    this.#activityAt = at;
    this.#report();
    this.#endIfIdle();
  }

  /** Gemini shows its input box while it loads. It loses what is typed then, or takes the Enter for a new line. */
  loaded(): void {
    if (this.#loaded) return;
    this.#loaded = true;
    this.#report();
  }

  #report(): void {
    const activity = this.#activity;
    if (!activity || (activity === 'idle' && !this.#loaded)) return;
    this.#emit({ type: 'activity', activity, ask: this.#ask, at: this.#activityAt });
  }

  take(line: Line): void {
    const prompt = this.#prompt;
    this.#prompt = null;
    switch (line.type) {
      case 'user': {
        const text = promptOf(line);
        if (text !== null) this.#prompt = { type: 'prompt', text, at: line.timestamp };
        this.#last = { id: line.id, at: line.timestamp };
        this.#ask = undefined;
        break;
      }
      case 'set':
        if (!prompt) break;
        this.#end = null;
        this.#emit(prompt);
        break;
      case 'gemini':
        this.#takeReply(line);
        break;
      case 'cancelled':
        this.#ask = undefined;
        this.#endWith({ kind: 'interrupted' }, line.timestamp);
        break;
      case 'error': {
        const reason = line.content;
        // Other errors, such as a mistyped command's, end no turn.
        if (!reason.startsWith('[API Error')) break;
        const limited = QUOTA.test(reason);
        this.#endWith(
          limited ? { kind: 'limited', reason, resetsAt: null } : { kind: 'failed', reason },
          line.timestamp,
        );
        break;
      }
      case 'compacted':
        this.#emit({ type: 'compacted', before: this.#size, after: null, at: line.timestamp });
        break;
      case 'rewind':
        // Taking back a message that got no answer leaves the size as it was.
        if (line.id !== this.#last.id)
          this.#emit({ type: 'context', tokens: null, estimated: true, at: this.#last.at });
    }
  }

  #takeReply(reply: Reply): void {
    const { id, timestamp: at, model, tokens, content, toolCalls } = reply;
    this.#last = { id, at };
    countSpend(this.#emit, reply);
    if (tokens?.total) {
      this.#size = tokens.total;
      this.#emit({ type: 'model', name: model, window: model.startsWith('gemini') ? WINDOW : null, ceiling: null, at });
      this.#emit({ type: 'context', tokens: tokens.total, estimated: false, at });
    }
    if (toolCalls.length === 0) {
      this.#endWith({ kind: 'finished', reply: content.trim() || null }, at);
      return;
    }
    // Which of several calls a dialog is for is not recorded.
    const [waiting, ...others] = toolCalls.filter(({ status }) => status === 'scheduled');
    if (waiting) this.#end = null;
    this.#ask = waiting && others.length === 0 ? askOf(waiting) : undefined;
    if (this.#activity === 'blocked') this.#report();
  }

  #endWith(outcome: TurnOutcome, at: number): void {
    this.#end = { type: 'turn-ended', outcome, at };
    this.#endIfIdle();
  }

  #endIfIdle(): void {
    if (this.#activity !== 'idle' || !this.#end) return;
    this.#emit(this.#end);
    this.#end = null;
  }
}

function countSpend(emit: Observation['emit'], { id, model, tokens, timestamp }: Reply): void {
  if (tokens) emit({ type: 'request', request: { id, model, ...usageOf(tokens) }, at: timestamp });
}

/** Follows a transcript, and its subagents' for their spend. The function that it returns reads what is left, and stops. */
export function followTranscript(
  observation: Observation,
  id: string,
  path: string,
  turns: Turns,
): () => Promise<void> {
  const { machine, emit, follow, watch } = observation;
  const { join, dirname } = pathsOf(observation);
  const folder = join(dirname(path), id);
  const subagents = new Map<string, () => Promise<void>>();

  function takeFromSubagent(record: unknown): void {
    const line = readRecord(record);
    if (line?.type === 'gemini') countSpend(emit, line);
  }
  async function findSubagents(): Promise<void> {
    for (const name of await machine.list(folder)) {
      if (!name.endsWith('.jsonl') || subagents.has(name)) continue;
      subagents.set(name, follow(join(folder, name), [REPLY_MARKER], takeFromSubagent));
    }
  }

  const stopWatching = watch(folder, findSubagents);
  const stopFollowing = follow(path, MARKERS, (record) => {
    const line = readRecord(record);
    if (line) turns.take(line);
  });
  return async () => {
    stopWatching();
    await findSubagents();
    await Promise.all([stopFollowing, ...subagents.values()].map((stop) => stop()));
  };
}
