import type { Method, Params, Result } from '../../../app/protocol/calls';
import type { Pane } from '../../terminal/pane';
import type { Agent } from '../agent/agent';
import type { Roster } from '../agent/roster';
import type { BrowserEdition } from '../browsers/browser-edition';
import type { Budgets } from '../budget/budgets';
import type { Audience, Watcher } from '../clients/audience';
import type { Context } from '../context';
import type { ChangeWatch } from '../git/change-watch';
import type { Checkouts } from '../git/checkouts';
import type { Conductor } from '../orchestration/conductor';
import type { Workspace } from '../storage/workspace';

/** What calls act on. */
export interface Parts {
  readonly context: Context;
  readonly roster: Roster;
  readonly workspace: Workspace;
  readonly audience: Audience;
  readonly browsers: BrowserEdition;
  readonly budgets: Budgets;
  readonly checkouts: Checkouts;
  readonly changes: ChangeWatch;
  readonly conductor: Conductor;
  readonly problems: Set<string>;
}

/** One client's connection. */
export interface Session extends Watcher {
  /** The agent on whose behalf this call is made. */
  readonly agent?: Agent;
  /** The panes that it watches, by agent. */
  readonly views: Map<string, ReturnType<Pane['watch']>>;
  /** Aborts when it disconnects. */
  readonly gone: AbortSignal;
}

/** The handlers of every method whose name starts with one of `Group`. */
export type Handlers<Group extends string> = {
  readonly [M in Extract<Method, `${Group}.${string}`>]: (
    params: Params<M>,
    session: Session,
  ) => Result<M> | Promise<Result<M>>;
};
