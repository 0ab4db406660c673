import { randomUUID } from 'node:crypto';
import { freeName } from '../../../app/agent/names';
import { type ReviewRequest, reviewMessage } from '../../../app/git/messages';
import type { Params } from '../../../app/protocol/calls';
import type { Changes, DiffScope } from '../../../app/protocol/git';
import { cleanMessage } from '../../../app/queue/message-text';
import { Refusal } from '../../../app/refusal';
import { forkPoint } from '../../git/branches';
import { join } from '../../machines/paths';
import type { Agent } from '../agent/agent';
import { createAgent } from '../handlers/agents';
import type { Parts } from '../handlers/handler';
import { say } from './say';

/** A pasted diff needs no tool and no permission to read. These keep it to about 15,000 tokens. */
const PASTED_LINES = 1500;
const PASTED_CHARS = 60_000;
/** Enough of a request to know it again as a prompt. */
const REQUEST_CHARS = 400;

export async function askForReview(parts: Parts, params: Params<'git.review'>): Promise<Agent> {
  const { context, roster, changes: watch } = parts;
  const { by, scope = 'base', instructions = '' } = params;
  const author = roster.findActive(params.agent);
  const { id, name, kind, cwd } = author.record;
  const changes = await watch.read(author, scope);
  if (changes.files === 0) throw new Refusal(`${name} has no changes to review.`);
  const diff = await diffFor(parts, author, scope, changes);

  const reviewer = 'agent' in by ? roster.findActive(by.agent) : await startReviewer(parts, author, by.kind);
  if (reviewer === author) throw new Refusal(`${name} cannot review its own changes. Choose another agent.`);
  if (reviewer.facts.review)
    throw new Refusal(`${reviewer.record.name} is busy with another review. Wait for it, or cancel it.`);

  // An author that cannot be sent a message leaves the findings to its user.
  const passesOn = context.kinds.of(kind).typing !== undefined;
  const writes = passesOn && context.kinds.of(reviewer.record.kind).byHand;
  const file = writes ? join(reviewer.record.cwd, `review-${randomUUID().slice(0, 8)}.md`) : null;
  const paths = context.sites.pathsOf(reviewer.record.machine);
  const seen = { folder: paths.inside(cwd), file: file && paths.inside(file) };
  const text = cleanMessage(reviewMessage({ author: name, changes, diff, instructions, ...seen }));
  const request = text.slice(0, REQUEST_CHARS);
  if (passesOn) reviewer.tell({ type: 'review-asked', author: id, request, file });
  await say(context, reviewer, text).catch((error) => {
    reviewer.tell({ type: 'review-closed' });
    throw error;
  });
  return reviewer;
}

function startReviewer(parts: Parts, { record }: Agent, kind: string): Promise<Agent> {
  const { title, typing } = parts.context.kinds.find(kind);
  if (!typing)
    throw new Refusal(`Bellows cannot tell when a new ${title} agent is ready. Start one, and then choose it.`);
  const taken = parts.roster.active.map((agent) => agent.record.name);
  return createAgent(
    parts,
    {
      kind,
      machine: record.machine,
      cwd: record.cwd,
      name: freeName(`review-${record.name}`.slice(0, 60), taken),
    },
    { project: record.project },
  );
}

async function diffFor(
  { changes: watch, checkouts }: Parts,
  author: Agent,
  scope: DiffScope,
  { files, added, removed }: Changes,
): Promise<ReviewRequest['diff']> {
  const few = files + added + removed <= PASTED_LINES;
  // A few minified lines may be more than a patch can hold.
  const patch = few
    ? await watch
        .of(author)
        .patch(scope)
        .catch(() => null)
    : null;
  if (patch !== null && patch.length <= PASTED_CHARS) return { patch };
  const { worktree } = author.record;
  if (scope === 'turn') return { since: null };
  if (scope === 'uncommitted' || !worktree) return { since: 'HEAD' };
  return { since: await forkPoint(await checkouts.open(author.record), worktree.base) };
}
