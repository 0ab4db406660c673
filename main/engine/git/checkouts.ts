import { randomUUID } from 'node:crypto';
import type { AgentRecord } from '../../../app/agent/view';
import { projectAt } from '../../../app/projects';
import type { Worktree } from '../../../app/protocol/git';
import { Refusal } from '../../../app/refusal';
import { resolveSetting } from '../../../app/settings/resolve';
import type { Checkout } from '../../git/git';
import { openCheckout } from '../../git/open';
import { checkoutAround, isInside } from '../../machines/folders';
import { join } from '../../machines/paths';
import { inTurn } from '../../one-at-a-time';
import { type Context, reach } from '../context';

type Whereabouts = Pick<AgentRecord, 'machine' | 'cwd' | 'project'> & Partial<Pick<AgentRecord, 'worktree'>>;

/** The way from an agent to its checkout. */
export class Checkouts {
  readonly #context: Context;
  readonly #turns = new Map<string, ReturnType<typeof inTurn>>();

  constructor(context: Context) {
    this.#context = context;
  }

  async open({ machine: name, cwd, project, worktree }: Whereabouts): Promise<Checkout> {
    const { machine, settings } = await reach(this.#context, name);
    const folder = worktree?.folder ?? cwd;
    if (!(await machine.stat(folder))) throw new Refusal(`The folder ${folder} is gone.`);
    const root = await checkoutAround(machine, folder);
    if (root === null || (worktree && root !== worktree.folder))
      throw new Refusal(`${folder} is not in a git repository. Run git init there, or choose another folder.`);
    return openCheckout(machine, root, resolveSetting('git.filters', settings.scopes, { project }).value);
  }

  /** Runs a job that writes to the checkout at `root`, after those before it, with an empty folder of its own. */
  change<T>(name: string | null, root: string, job: (scratch: string) => Promise<T>): Promise<T> {
    const key = projectAt(this.#context.sites.filesOf(name).name, root);
    const turn = this.#turns.get(key) ?? inTurn();
    this.#turns.set(key, turn);
    return turn(async () => {
      const { machine, site } = await reach(this.#context, name);
      const scratch = join(site.folder, 'scratch', randomUUID());
      await machine.makeFolder(scratch);
      return job(scratch).finally(() => machine.remove(scratch));
    });
  }
}

/** Whether an agent works in that folder of that machine. */
export function isTenant({ sites }: Context, record: AgentRecord, machine: string | null, folder: string): boolean {
  return sites.filesOf(record.machine) === sites.filesOf(machine) && isInside(folder, record.cwd);
}

export function worktreeOf({ name, worktree }: AgentRecord): Worktree {
  if (!worktree) throw new Refusal(`${name} has no worktree of its own. Start an agent with --worktree for that.`);
  return worktree;
}
