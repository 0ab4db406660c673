import { z } from 'zod';
import { agent, message, ofAgent } from './params';
import type { AgentView } from './views';

/** The checkout that Bellows made for one agent. */
export interface Worktree {
  readonly branch: string;
  /** The branch that it began from, and merges into. */
  readonly base: string;
  readonly folder: string;
}

export interface Counts {
  readonly files: number;
  readonly added: number;
  readonly removed: number;
}

/** Files that another agent of the project has changed too. */
export interface Overlap {
  /** Its id. */
  readonly agent: string;
  readonly files: number;
  /** The first few. */
  readonly paths: readonly string[];
}

/** `branch` is the one that is checked out now. The counts are against the base, uncommitted work included. */
export interface WorktreeView extends Worktree, Counts {
  readonly overlaps: readonly Overlap[];
  /** Why the counts could not be brought up to date. */
  readonly problem: string | null;
}

/** `base` is everything since the agent's branch left its base; without a worktree it is the same as `uncommitted`. */
const diffScopes = ['base', 'uncommitted', 'turn'] as const;
export type DiffScope = (typeof diffScopes)[number];

export interface ChangedFile {
  /** From the root of the checkout, with forward slashes. */
  readonly path: string;
  readonly oldPath: string | null;
  readonly status: 'added' | 'untracked' | 'modified' | 'deleted' | 'renamed';
  /** Only `text` has lines. */
  readonly content: 'text' | 'binary' | 'large' | 'submodule';
  readonly added: number;
  readonly removed: number;
  /** Git's ids for its two versions. Null where there is none. */
  readonly before: string | null;
  readonly after: string | null;
}

export interface Changes extends Counts {
  /** Equal revisions are equal changes. */
  readonly revision: string;
  readonly list: readonly ChangedFile[];
  /** Null when none is checked out. */
  readonly branch: string | null;
  /** The number of files that a commit would take. */
  readonly uncommitted: number;
}

/** After a conflict nothing has changed. */
export type MergeOutcome =
  { readonly kind: 'merged' | 'up-to-date' } | { readonly kind: 'conflict'; readonly paths: readonly string[] };

/** What removing a worktree would do. */
export interface Removal {
  /** The names of the agents that run in it, which are stopped first. */
  readonly running: readonly string[];
  readonly lost: readonly {
    readonly path: string;
    readonly why: 'uncommitted' | 'untracked' | 'ignored' | 'submodule';
  }[];
  readonly branch: string;
  /** The subjects of the commits that are neither merged nor pushed. They stay on the branch. */
  readonly commits: readonly string[];
}

const comment = z.object({
  path: z.string().min(1),
  line: z.int().positive(),
  /** The line is a removed one, and numbered as it was. */
  removed: z.boolean().optional(),
  /** What the line says, by which it can be found once it has moved. */
  code: z.string().optional(),
  text: message.trim().min(1, 'A comment needs some text.'),
});
export type LineComment = z.infer<typeof comment>;

const scope = z.enum(diffScopes).optional();
const objectId = z
  .string()
  .regex(/^[0-9a-f]{40,64}$/)
  .nullable();

export const gitCalls = {
  /** Reads the checkout afresh, and brings `AgentView.worktree` up to date. */
  'git.changes': z.object({ agent, scope }),
  /** The hunks between two versions from `git.changes`. With `whole`, every unchanged line too. */
  'git.fileDiff': z.object({ agent, before: objectId, after: objectId, whole: z.boolean().optional() }),
  /** All of the changes, as git prints them. */
  'git.patch': z.object({ agent, scope }),
  /** Says that a worktree may have been edited from outside. Its counts follow soon. */
  'git.recount': ofAgent,
  /** Commits every change, untracked files included. Returns the commit's id, or null if there was nothing to commit. */
  'git.commit': z.object({ agent, message: message.trim().min(1, 'A commit needs a message.') }),
  /** Merges the base into the agent's branch. */
  'git.update': ofAgent,
  /** Merges the agent's branch into its base. Refused while it has uncommitted work. */
  'git.merge': ofAgent,
  /** Asks the agent to merge the base itself, and resolve these. */
  'git.handOver': z.object({ agent, paths: z.array(z.string()).readonly() }),
  'git.push': ofAgent,
  /** Pushes first, and returns its address. Without a title, `gh` takes the text from the commits. */
  'git.pullRequest': z.object({
    agent,
    title: z.string().optional(),
    body: z.string().optional(),
    draft: z.boolean().optional(),
  }),
  'git.removal': ofAgent,
  /** Stops and archives the agent, and removes its worktree. Refused if a path would be lost that is not in `lose`. */
  'git.remove': z.object({ agent, lose: z.array(z.string()).optional() }),
  /** Sends them as one message: queued, or for a CLI with no queue, pasted with no Enter. So do `handOver` and `review`. */
  'git.comment': z.object({ agent, comments: z.array(comment).min(1).readonly() }),
  /** Asks an agent, or a new one of a kind, whose reply is then queued for `agent`. Returns the reviewer. */
  'git.review': z.object({
    agent,
    by: z.union([z.object({ agent }), z.object({ kind: z.string() })]),
    scope,
    instructions: message.optional(),
  }),
  /** Of the reviewer, whose findings then stay with it. */
  'git.cancelReview': ofAgent,
} as const;

export interface GitResults {
  'git.changes': Changes;
  'git.fileDiff': string;
  'git.patch': string;
  'git.commit': string | null;
  'git.update': MergeOutcome;
  'git.merge': MergeOutcome;
  'git.push': { readonly remote: string; readonly branch: string };
  'git.pullRequest': string;
  'git.removal': Removal;
  'git.review': AgentView;
}
