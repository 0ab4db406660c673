import { SECOND } from '../../../app/quantities';
import { inTurn } from '../../one-at-a-time';
import type { Observation } from '../adapter';
import type { ActivityReport } from './activity';
import { resumeLeftThreads, storeLeftThreads } from './left-threads';
import type { Context } from './meter';
import { birthOf, findRollout, type RolloutFile, rolloutAt, rolloutsFolder, watchForRollout } from './rollout-files';
import { isConversation, readHeader, readLastRecords } from './rollout-history';
import { Thread } from './thread';

/** The longest that the title may lag behind the start of a new thread. */
const TITLE_LAG = 10 * SECOND;
/** A turn's first records come just before its hooks. */
const HOOK_LAG = SECOND;

interface Target {
  /** A thread's id, or the start of it. */
  readonly id: string;
  readonly since: number;
  /** Set while replaying: the rollout of that moment, which a rewind may since have replaced. */
  readonly file?: RolloutFile | null;
}

/** Keeps track of which thread the pane shows, and follows its rollout. */
export class Binding {
  private target: Target | null = null;
  /** The id in the last `conversation` signal. */
  private announced: string | null;
  private current: Thread | null = null;
  /** Threads that the pane has left while they were at work, and side chats. */
  private readonly others = new Map<string, Thread>();
  private othersResumed = false;
  private othersStored = true;
  private stopWaiting: (() => void) | null = null;
  private readonly queued = inTurn();

  constructor(
    private readonly observation: Observation,
    private readonly activity: ActivityReport,
  ) {
    const { conversation, startedAt } = observation;
    this.announced = conversation?.id ?? null;
    if (!conversation) return;
    this.aim({ id: conversation.id, since: startedAt, file: rolloutAt(conversation.transcript ?? '') });
  }

  /** A hook that ran with no engine says that a turn began in this rollout. */
  async visit(id: string, path: string, resumed: boolean, at: number): Promise<void> {
    await this.look();
    const { target } = this;
    const began = resumed ? at - HOOK_LAG : (birthOf(id) ?? at);
    const since = target && id.startsWith(target.id) ? target.since : Math.max(began, target?.since ?? 0);
    this.aim({ id, since, file: rolloutAt(path) });
    await this.look();
  }

  /** The backlog has been read. From here on the thread's newest rollout is followed. */
  async endReplay(): Promise<void> {
    await this.look();
    if (this.target) this.aim({ ...this.target, file: null });
    await this.look();
  }

  /** The pane's conversation, if it has this id. */
  async thread(id: string): Promise<Thread | null> {
    if (this.current?.file.thread !== id) await this.look();
    return this.current?.file.thread === id ? this.current : null;
  }

  /** The pane shows the thread whose id starts with `id`. */
  shows(id: string, at: number): void {
    if (this.target && (this.target.id.startsWith(id) || id.startsWith(this.target.id))) return;
    const earliest = Math.max(this.target?.since ?? this.observation.startedAt, at - TITLE_LAG);
    const birth = birthOf(id) ?? 0;
    this.aim({ id, since: birth >= earliest ? Math.min(birth, at) : at });
  }

  /** A turn has begun. A new thread gets its rollout only now. */
  expectRollout(): void {
    if (!this.target || this.current?.file.thread.startsWith(this.target.id)) return;
    this.endWait();
    this.stopWaiting = watchForRollout(this.observation, this.target.id, () => this.look());
  }

  /** Looks for the thread's rollout again, since a rewind starts a new one. */
  refresh(): void {
    // The engine runs the look, so that it reports a failure and waits for the result before it types.
    const stop = this.observation.watch(rolloutsFolder(this.observation), () => this.look().finally(() => stop()));
  }

  private aim(target: Target): void {
    this.target = target;
    this.endWait();
    this.refresh();
  }

  private endWait(): void {
    this.stopWaiting?.();
    this.stopWaiting = null;
  }

  private look(): Promise<void> {
    return this.queued(async () => {
      await this.resumeOthers();
      await this.locate();
      // Last, so that a full disk cannot keep the agent on a thread that the pane has left.
      if (!this.othersStored) await storeLeftThreads(this.observation, this.others.values());
      this.othersStored = true;
    });
  }

  private async resumeOthers(): Promise<void> {
    if (this.othersResumed) return;
    this.othersResumed = true;
    const threads = await resumeLeftThreads(this.observation, this.activity.ask);
    for (const thread of threads) this.others.set(thread.file.path, thread);
  }

  private async locate(): Promise<void> {
    const { target, observation } = this;
    if (!target) return;
    const file = target.file ?? (await findRollout(observation, target.id));
    if (file && file.path === this.current?.file.path) return this.activity.aside(false, target.since);
    const header = file && (await readHeader(observation, file));
    if (target !== this.target) return;
    if (!file || !header) return this.awaitRollout(target, file);

    const since = Math.max(target.since, birthOf(file.segment) ?? 0);
    const known = this.knownSize(file, since);
    const history = known ? [] : await readLastRecords(observation, file, since);
    if (target !== this.target) return;
    this.endWait();
    const isOwn = isConversation(header);
    this.activity.aside(!isOwn, since);
    // A subagent's rollout is followed already, as its parent's.
    if (typeof header.source === 'object') return;

    if (isOwn) await this.leave();
    const question = this.activity.ask;
    const thread =
      this.others.get(file.path) ?? new Thread(observation, { file, header, since, known, history, question });
    if (!isOwn) return void this.others.set(file.path, thread);
    this.others.delete(file.path);
    this.current = thread;
    this.announce(file.thread, file.path, since);
    thread.show(since);
  }

  /** What an earlier engine measured in this thread outdates the thread's history. */
  private knownSize({ thread }: RolloutFile, since: number): Context | null {
    const { conversation, known } = this.observation;
    if (thread !== conversation?.id || !known.context || known.context.at <= since) return null;
    return { ...known.context, type: 'context' };
  }

  /** The thread is new, or Codex is still unpacking its rollout. */
  private async awaitRollout(target: Target, file: RolloutFile | null): Promise<void> {
    if (file && !this.stopWaiting) {
      this.stopWaiting = this.observation.watch(file.path.replace(/\.zst$/, ''), () => this.look());
    }
    // An agent that has had no conversation has nothing to forget.
    if (this.announced === null || this.announced.startsWith(target.id)) return;
    await this.leave();
    this.activity.aside(false, target.since);
    this.announce(file?.thread ?? target.id, null, target.since);
    this.observation.emit({ type: 'background', at: target.since, subagents: 0, shells: 0 });
  }

  private announce(id: string, transcript: string | null, at: number): void {
    this.announced = id;
    this.observation.emit({ type: 'conversation', at, id, transcript });
  }

  private async leave(): Promise<void> {
    const thread = this.current;
    this.current = null;
    const working = await thread?.leave();
    if (!working) return;
    this.others.set(working.file.path, working);
    this.othersStored = false;
  }
}
