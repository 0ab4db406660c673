import { freeName } from '../../../app/agent/names';
import { findingsMessage, type ReviewRequest, reviewMessage } from '../../../app/git/messages';
import type { Params } from '../../../app/protocol/calls';
import type { Changes, DiffScope } from '../../../app/protocol/git';
import { messageOf, Refusal } from '../../../app/refusal';
import type { Adapter } from '../../agents/adapter';
import { forkPoint } from '../../git/branches';
import type { Agent } from '../agent';
import type { Context } from '../context';
import { createAgent } from '../handlers/agents';
import type { Parts } from '../handlers/handler';
import { messageFor, queueMessage } from '../handlers/messages';
import type { Roster } from '../roster';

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
  const chosen = 'agent' in by ? roster.findActive(by.agent) : undefined;
  const adapter = context.kinds.find('kind' in by ? by.kind : (chosen?.record.kind ?? ''));
  if (chosen === author) throw new Refusal(`${name} cannot review its own changes. Choose another agent.`);
  checkTalks(adapter, 'review');
  checkTalks(context.kinds.of(kind), 'be sent a review');

  const changes = await watch.read(author, scope);
  if (changes.files === 0) throw new Refusal(`${name} has no changes to review.`);
  const diff = await diffFor(parts, author, scope, changes);
  const text = messageFor(adapter, reviewMessage({ author: name, folder: cwd, changes, diff, instructions }));
  const taken = roster.active.map(({ record }) => record.name);
  const reviewer =
    chosen ??
    (await createAgent(parts, { kind: adapter.kind, cwd, name: freeName(`review-${name}`.slice(0, 60), taken) }));
  if (reviewer.facts.review) throw new Refusal(`${reviewer.record.name} is busy with another review. Wait for it.`);
  reviewer.tell({ type: 'review', review: { author: id, request: text.slice(0, REQUEST_CHARS), phase: 'asked' } });
  await queueMessage(reviewer, text);
  return reviewer;
}

/** Once a reviewer's turn is over, queues its reply for the author. */
export function passOnFindings({ kinds, report }: Context, roster: Roster, reviewer: Agent): void {
  const { review, turn, lastReply } = reviewer.facts;
  if (review?.phase !== 'answered' || turn) return;
  const { name } = reviewer.record;
  // Stored first, so that a crash cannot send it twice. The reply stays in the reviewer's pane.
  reviewer.tell({ type: 'review', review: null });
  const pass = async (): Promise<void> => {
    await reviewer.save();
    if (lastReply === null) throw new Refusal('It gave no reply.');
    const author = roster.findActive(review.author);
    await queueMessage(author, messageFor(kinds.of(author.record.kind), findingsMessage(name, lastReply)));
  };
  pass().catch((error) => report(`The review by ${name} was not passed on. ${messageOf(error)}`));
}

function checkTalks({ title, typing, capabilities }: Adapter, purpose: string): void {
  if (typing && capabilities.state) return;
  throw new Refusal(`Bellows cannot follow the turns of ${title}, so it cannot ${purpose}. Choose another CLI.`);
}

async function diffFor(
  { changes: watch, checkouts }: Parts,
  author: Agent,
  scope: DiffScope,
  { files, added, removed }: Changes,
): Promise<ReviewRequest['diff']> {
  const patch = files + added + removed <= PASTED_LINES ? await watch.of(author).patch(scope) : null;
  if (patch !== null && patch.length <= PASTED_CHARS) return { patch };
  const { worktree } = author.record;
  if (scope === 'turn') return { since: null };
  return {
    since: scope === 'base' && worktree ? await forkPoint(await checkouts.open(author.record), worktree.base) : 'HEAD',
  };
}
