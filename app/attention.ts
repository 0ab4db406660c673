import type { Facts } from './agent/facts';
import { stateOf } from './agent/state';
import type { AgentView, Notice } from './protocol/views';

/** What, if anything, a change in an agent's facts should tell the user. */
export function noticeKind(before: Facts, after: Facts): Notice['kind'] | null {
  const state = stateOf(after);
  if (state === 'exited') {
    const crashed = after.process.phase === 'exited' && after.process.reason !== null;
    return crashed && before.process.phase !== 'exited' ? 'failed' : null;
  }
  if (state === 'needs-input' && stateOf(before) !== state) return 'blocked';
  const outcome = after.turn === null && after.launch ? before.turn?.end?.outcome.kind : undefined;
  if (outcome === 'failed' || outcome === 'limited') return 'failed';
  // With a message waiting, this was not the end of its work.
  return outcome === 'finished' && after.queue.length === 0 ? 'finished' : null;
}

/** The notice as it reads now, or null if the user has dealt with it or the agent has moved on. */
export function noticeFor(kind: Notice['kind'], agent: AgentView): Notice | null {
  const notice = (what: string, body: string | null): Notice => ({
    agent: agent.id,
    kind,
    title: `${agent.name} ${what}`,
    body: body ?? '',
  });
  switch (kind) {
    case 'finished':
      return agent.unread && agent.state !== 'working' ? notice('finished', agent.lastReply) : null;
    case 'blocked':
      return agent.state === 'needs-input' ? notice('needs you', agent.detail) : null;
    case 'failed':
      if (agent.state === 'limited') return notice('hit a usage limit', agent.detail);
      return agent.state === 'failed' || agent.state === 'exited' ? notice(agent.state, agent.detail) : null;
  }
}
