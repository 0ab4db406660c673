import type { Signal } from '../../../app/agent/signals';
import { MINUTE } from '../../../app/quantities';
import type { Observation } from '../adapter';
import { trackLimits } from './limits';
import { type Context, createMeter, type Meter } from './meter';
import { birthOf, type RolloutFile } from './rollout-files';
import type { Header } from './rollout-history';
import { parseRecord, RECORD_MARKERS, type RolloutRecord } from './rollout-records';
import { Subagents } from './subagents';
import { createTurns, type Turns } from './turns';

/** OpenAI's documented minimum. No reply reports one. */
const CACHE_LIFETIME = 30 * MINUTE;

export interface ThreadSource {
  readonly file: RolloutFile;
  readonly header: Header;
  /** Records before this time are not this agent's doing. */
  readonly since: number;
  /** The size at which an earlier engine left it, if that was measured after `since`. */
  readonly known: Context | null;
  /** Otherwise, the last records before `since`. */
  readonly history: readonly RolloutRecord[];
  question(text: string, at: number): void;
}

/** Follows one rollout. Its spend and its plan's use always count; all else only while it is the pane's conversation. */
export class Thread {
  readonly turns: Turns = createTurns((signal) => this.report(signal));
  readonly subagents: Subagents;
  private readonly meter: Meter;
  private readonly readLimits = trackLimits((signal) => this.observation.emit(signal));
  private readonly stopFollowing: () => Promise<void>;
  /** The newest of the signals that describe a state, to be repeated when the pane turns to this thread. */
  private readonly standing = new Map<Signal['type'], Signal>();
  private shown = false;

  constructor(
    private readonly observation: Observation,
    readonly source: ThreadSource,
  ) {
    this.subagents = new Subagents(observation, source.since, (subagents, at) =>
      this.report({ type: 'background', at, subagents, shells: 0 }),
    );
    this.meter = createMeter((signal) => this.report(signal), source.known);
    for (const record of source.history) this.meter.read(record);
    this.stopFollowing = observation.follow(source.file.path, RECORD_MARKERS, (json) => this.read(parseRecord(json)));
  }

  get file(): RolloutFile {
    return this.source.file;
  }

  get busy(): boolean {
    return this.turns.isOpen() || this.subagents.count > 0;
  }

  show(at: number): void {
    this.shown = true;
    for (const signal of this.standing.values()) this.observation.emit(signal);
    const context = this.meter.context() ?? { type: 'context', at: 0, tokens: null, estimated: false };
    // After a rewind the size is that of an earlier request. Dating it by the rewind lets it replace the later one.
    const rewoundAt = this.file.segment === this.file.thread ? null : birthOf(this.file.segment);
    this.observation.emit({ ...context, at: Math.max(context.at, rewoundAt ?? 0) });
    this.observation.emit({ type: 'background', at, subagents: this.subagents.count, shells: 0 });
  }

  /** Reads what is left and stops. If it is still at work, returns a thread that goes on counting its spend. */
  async leave(): Promise<Thread | null> {
    await this.stopFollowing();
    await this.subagents.stop();
    this.shown = false;
    return this.busy ? new Thread(this.observation, this.source) : null;
  }

  private read(record: RolloutRecord | null): void {
    if (!record || record.at < this.source.since) return;
    if (record.kind === 'usage' && record.thread === this.file.thread) {
      this.observation.emit({ type: 'request', at: record.at, request: record.request });
    }
    if (record.kind === 'output' && record.question && this.shown) this.source.question(record.question, record.at);
    this.subagents.read(record);
    this.meter.read(record);
    this.readLimits(record);
    this.turns.read(record);
  }

  private report(signal: Signal): void {
    if (signal.type === 'model' || signal.type === 'cache') this.standing.set(signal.type, signal);
    if (this.shown) this.observation.emit(signal);
    if (signal.type === 'context' && this.source.header.model_provider === 'openai') {
      const { at } = signal;
      this.report({ type: 'cache', at, lifetime: CACHE_LIFETIME, expiresAt: at + CACHE_LIFETIME, estimated: true });
    }
  }
}
