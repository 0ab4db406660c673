import { isDeepStrictEqual } from 'node:util';
import { type Footprint, overlapsOf } from '../../../app/git/overlaps';
import type { WorktreeReading } from '../../../app/git/reduce';
import type { Changes, DiffScope } from '../../../app/protocol/git';
import { messageOf } from '../../../app/refusal';
import { isInside } from '../../machines/folders';
import type { Agent } from '../agent/agent';
import type { Context } from '../context';
import { AgentChanges } from './agent-changes';
import type { Checkouts } from './checkouts';
import { Rounds } from './rounds';

interface Watched {
  readonly changes: AgentChanges;
  inTurn: boolean;
  turnEndedAt: number;
  footprint?: Footprint;
}

/**
 * Keeps every worktree's counts and overlaps fresh, and marks each end of a turn. It watches no file and polls no
 * idle agent: a worktree is read again when its agent shows signs of life.
 */
export class ChangeWatch {
  readonly #context: Context;
  readonly #checkouts: Checkouts;
  readonly #watched = new Map<Agent, Watched>();
  readonly #rounds = new Rounds<Agent>((agent) => this.#recount(agent));
  #closed = false;

  constructor(context: Context, checkouts: Checkouts) {
    this.#context = context;
    this.#checkouts = checkouts;
  }

  of(agent: Agent): AgentChanges {
    return this.#watch(agent).changes;
  }

  async read(agent: Agent, scope: DiffScope): Promise<Changes> {
    const { id, project, worktree, archived } = agent.record;
    const watched = this.#watch(agent);
    // In a shared checkout, only what changed during its turn can be put down to the agent.
    const isOwnWork = scope === (worktree ? 'base' : 'turn');
    const changes = await watched.changes.read(scope).catch((error) => {
      if (isOwnWork) this.#tell(agent, { problem: messageOf(error) });
      throw error;
    });
    if (!isOwnWork) return changes;
    const { files, added, removed, branch, list } = changes;
    this.#tell(agent, { files, added, removed, problem: null, ...(branch && { branch }) });
    const paths = new Set(list.flatMap(({ path, oldPath }) => [path, oldPath ?? path]));
    if (archived || isDeepStrictEqual(paths, watched.footprint?.paths)) return changes;
    watched.footprint = { agent: id, project, paths };
    this.#compare(project);
    return changes;
  }

  /** It is new, or was running under the last engine and is being `restored`. */
  arrived(agent: Agent, restored = Promise.resolve()): void {
    const { changes } = this.#watch(agent);
    if (this.#followsTurns(agent)) unasked(changes.prepare());
    void restored.then(() => {
      this.agentChanged(agent);
      if (agent.record.worktree || agent.facts.lastTurnEndedAt) this.#rounds.ask(agent);
    });
  }

  agentChanged(agent: Agent): void {
    const watched = this.#watched.get(agent);
    if (!watched || this.#closed) return;
    const { changes, inTurn, turnEndedAt } = watched;
    const { turn, lastTurnEndedAt } = agent.facts;
    if (agent.record.archived) {
      this.#watched.delete(agent);
      unasked(changes.clear());
      this.#compare(agent.record.project);
    } else if (turn?.promptAt && !inTurn) {
      watched.inTurn = true;
      unasked(changes.beginTurn(turn.promptAt));
    } else if (!turn && (inTurn || lastTurnEndedAt > turnEndedAt)) {
      watched.inTurn = false;
      watched.turnEndedAt = lastTurnEndedAt;
      if (!inTurn) unasked(changes.beginTurn(null));
      unasked(changes.endTurn().finally(() => this.#recount(agent)));
    }
  }

  /** Its terminal has printed something. An idle CLI may do that for ever, to blink a cursor. */
  printed(agent: Agent): void {
    const { turn, background } = agent.facts;
    if (turn || background.shells > 0 || !this.#followsTurns(agent)) this.recountSoon(agent);
  }

  recountSoon(agent: Agent): void {
    if (agent.record.worktree) this.#rounds.ask(agent);
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#rounds.close();
    await Promise.all([...this.#watched.values()].map(({ changes }) => changes.settled()));
  }

  async #recount(agent: Agent): Promise<void> {
    if (this.#closed || agent.record.archived) return;
    await Promise.allSettled([this.read(agent, agent.record.worktree ? 'base' : 'turn')]);
  }

  #compare(project: string): void {
    for (const [agent, { footprint }] of this.#watched) {
      const { worktree } = agent.record;
      if (!worktree || footprint?.project !== project) continue;
      // What a reviewer or a child in the same worktree seems to have changed may be the agent's own work.
      const elsewhere = [...this.#watched].flatMap(([{ record }, other]) =>
        isInside(worktree.folder, record.cwd) ? [] : (other.footprint ?? []),
      );
      this.#tell(agent, { overlaps: overlapsOf(footprint, elsewhere) });
    }
  }

  #tell(agent: Agent, reading: WorktreeReading): void {
    const known = agent.facts.worktree;
    if (this.#closed || !agent.record.worktree || isDeepStrictEqual({ ...known, ...reading }, known)) return;
    agent.tell({ type: 'worktree-read', reading });
  }

  #followsTurns({ record }: Agent): boolean {
    return this.#context.kinds.of(record.kind).capabilities.state;
  }

  #watch(agent: Agent): Watched {
    const watched = this.#watched.get(agent) ?? {
      changes: new AgentChanges(this.#context, this.#checkouts, agent),
      inTurn: Boolean(agent.facts.turn?.promptAt),
      turnEndedAt: agent.facts.lastTurnEndedAt,
    };
    this.#watched.set(agent, watched);
    return watched;
  }
}

/** Many folders are no repository. Whatever else stops a snapshot is told to whoever next asks for the changes. */
function unasked(job: Promise<unknown>): void {
  void Promise.allSettled([job]);
}
