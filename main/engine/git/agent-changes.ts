import { createHash } from 'node:crypto';
import type { ChangedFile, Changes, DiffScope } from '../../../app/protocol/git';
import { Refusal } from '../../../app/refusal';
import { forkPoint } from '../../git/branches';
import { changedFiles, countsOf, hunksOf, patchOf, type Span } from '../../git/diff';
import type { Checkout } from '../../git/git';
import { emptyTree, type Survey } from '../../git/snapshot';
import { inTurn } from '../../one-at-a-time';
import type { Agent } from '../agent/agent';
import { type Context, on } from '../context';
import type { Checkouts } from './checkouts';
import { Snapshots } from './snapshots';

interface Comparison extends Span {
  readonly state: Survey;
  /** The large files that changed, which neither end holds. */
  readonly large: readonly string[];
}

/** What one agent has changed. */
export class AgentChanges {
  readonly #agent: Agent;
  readonly #checkouts: Checkouts;
  readonly #snapshots: Snapshots;
  readonly #inTurn = inTurn();
  readonly #last = new Map<DiffScope, Changes>();

  constructor(context: Context, checkouts: Checkouts, agent: Agent) {
    this.#agent = agent;
    this.#checkouts = checkouts;
    this.#snapshots = new Snapshots(on(context, agent.record.machine), agent.record.id);
  }

  read(scope: DiffScope): Promise<Changes> {
    return this.#with(async (checkout) => {
      const comparison = await this.#compare(checkout, scope);
      const { from, to, state, large } = comparison;
      const inputs = JSON.stringify([from, to, large, state.branch, state.entries]);
      const revision = createHash('sha1').update(inputs).digest('hex');
      const last = this.#last.get(scope);
      if (last?.revision === revision) return last;

      const list = annotate(
        await changedFiles(checkout, comparison, await this.#snapshots.objects(checkout)),
        comparison,
      );
      const changes = { ...countsOf(list), revision, list, branch: state.branch, uncommitted: state.entries.length };
      this.#last.set(scope, changes);
      return changes;
    });
  }

  patch(scope: DiffScope): Promise<string> {
    return this.#with(async (checkout) =>
      patchOf(checkout, await this.#compare(checkout, scope), await this.#snapshots.objects(checkout)),
    );
  }

  hunks(file: Parameters<typeof hunksOf>[1]): Promise<string> {
    return this.#with(async (checkout) => hunksOf(checkout, file, await this.#snapshots.objects(checkout)));
  }

  /** A client has the list, and may ask for any of its files however often the agent is recounted meanwhile. */
  shown(): void {
    this.#snapshots.hold();
  }

  /** Gives a first turn something to fall back on. */
  async prepare(): Promise<void> {
    if (this.#snapshots.isEmpty) await this.#with((checkout) => this.#snapshots.take(checkout));
  }

  beginTurn(promptAt: number | null): Promise<void> {
    return this.#with((checkout) => this.#snapshots.beginTurn(checkout, promptAt));
  }

  endTurn(): Promise<void> {
    return this.#with((checkout) => this.#snapshots.endTurn(checkout));
  }

  clear(): Promise<void> {
    return this.#inTurn(() => this.#snapshots.clear());
  }

  /** Resolves once nothing that was asked of it is still running. */
  settled(): Promise<void> {
    return this.#inTurn(async () => {});
  }

  #with<T>(job: (checkout: Checkout) => Promise<T>): Promise<T> {
    return this.#inTurn(async () => job(await this.#checkouts.open(this.#agent.record)));
  }

  async #compare(checkout: Checkout, scope: DiffScope): Promise<Comparison> {
    const { name, worktree } = this.#agent.record;
    const { snapshot, state } = await this.#snapshots.take(checkout);
    if (scope !== 'turn') {
      const from = scope === 'base' && worktree ? await forkPoint(checkout, worktree.base) : state.head;
      return {
        from: from ?? (await emptyTree(checkout)),
        to: snapshot.tree,
        state,
        large: Object.keys(snapshot.large),
      };
    }
    const { turn } = this.#snapshots;
    if (!turn) throw new Refusal(`Bellows has seen no turn of ${name}'s yet. Look at all of its changes instead.`);
    const { tree, large } = turn.end ?? snapshot;
    const written = Object.keys(large).filter((path) => large[path] !== turn.start.large[path]);
    return { from: turn.start.tree, to: tree, state, large: written };
  }
}

/** Adds what a comparison of two trees cannot know. */
function annotate(files: readonly ChangedFile[], { state, large }: Comparison): ChangedFile[] {
  const untracked = new Set(state.entries.flatMap(({ kind, path }) => (kind === 'untracked' ? path : [])));
  const nothing = { oldPath: null, added: 0, removed: 0, before: null, after: null };
  const unread = large.map(
    (path): ChangedFile => ({ ...nothing, path, status: untracked.has(path) ? 'added' : 'modified', content: 'large' }),
  );
  return [...files.filter(({ path }) => !large.includes(path)), ...unread].map((file) =>
    file.status === 'added' && untracked.has(file.path) ? { ...file, status: 'untracked' } : file,
  );
}
