import type { Observation } from '../adapter';
import { findRollout, watchForRollout } from './rollout-files';
import { parseRecord, RECORD_MARKERS, type RolloutRecord } from './rollout-records';

/** Follows the rollouts of a thread's subagents, and of theirs, for their spend and for how many are at work. */
export class Subagents {
  private readonly running = new Set<string>();
  /** What ends the watch on each one. A finished subagent can be given more work, so it stays watched. */
  private readonly stops = new Map<string, () => unknown>();
  /** The searches for rollouts that have not been found yet. */
  private readonly searches = new Map<string, () => Promise<void>>();
  private changedAt = 0;

  constructor(
    private readonly observation: Observation,
    private readonly since: number,
    private readonly changed: (running: number, at: number) => void,
  ) {}

  get count(): number {
    return this.running.size;
  }

  /** Takes a record from the rollout of a subagent's parent. */
  read(record: RolloutRecord): void {
    if (record.kind !== 'subagent') return;
    if (record.change === 'started') this.started(record.thread, record.at);
    else this.watch(record.thread);
  }

  started(thread: string, at: number): void {
    if (this.stops.has(thread)) return;
    this.mark(thread, true, at);
    this.watch(thread);
  }

  async stop(): Promise<void> {
    // Reading one to its end may name others, which join the end of the map.
    for (const thread of this.stops.keys()) {
      await this.searches.get(thread)?.();
      await this.stops.get(thread)?.();
    }
  }

  private watch(thread: string): void {
    if (this.stops.has(thread)) return;
    const look = async (): Promise<void> => {
      const file = await findRollout(this.observation, thread);
      if (!file || file.compressed || this.stops.get(thread) !== stopLooking) return;
      stopLooking();
      this.searches.delete(thread);
      const line = (json: unknown): void => this.readOwn(thread, parseRecord(json));
      this.stops.set(thread, this.observation.follow(file.path, RECORD_MARKERS, line));
    };
    const stopLooking = watchForRollout(this.observation, thread, look);
    this.stops.set(thread, stopLooking);
    this.searches.set(thread, look);
  }

  private readOwn(thread: string, record: RolloutRecord | null): void {
    if (!record || record.at < this.since) return;
    const { kind, at } = record;
    if (kind === 'usage' && record.thread === thread) {
      this.observation.emit({ type: 'request', at, request: record.request });
    } else if (kind === 'turn-started' || kind === 'turn-completed' || kind === 'turn-aborted') {
      this.mark(thread, kind === 'turn-started', at);
    } else if (kind === 'subagent' && record.change === 'started') {
      this.started(record.thread, at);
    }
  }

  private mark(thread: string, running: boolean, at: number): void {
    if (running === this.running.has(thread)) return;
    if (running) this.running.add(thread);
    else this.running.delete(thread);
    // Each file keeps its own order, so a later count may have an earlier cause.
    this.changedAt = Math.max(this.changedAt, at);
    this.changed(this.running.size, this.changedAt);
  }
}
