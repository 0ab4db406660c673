import { replyOfLastTurn } from '../../../app/agent/finished';
import { sameName } from '../../../app/agent/names';
import { describeCap, reachedCap } from '../../../app/budget/caps';
import type { Peer } from '../../../app/mcp/peers';
import type { Params } from '../../../app/protocol/calls';
import { checkMessage, isSlashCommand } from '../../../app/queue/message-text';
import { Refusal } from '../../../app/refusal';
import type { Adapter } from '../../agents/adapter';
import { detectKinds } from '../../agents/detect';
import { inTurn } from '../../one-at-a-time';
import type { Agent } from '../agent/agent';
import { checkRoomForChild } from '../mcp/children';
import { PeerWaits } from '../mcp/peer-waits';
import { createAgent } from './agents';
import { compactionHandlers } from './compaction';
import type { Handlers, Parts, Session } from './handler';
import { queueMessage } from './messages';

/** More than this, and the sender is in a loop or the receiver is stuck. */
const MAX_QUEUED = 10;

/** A shell, or a CLI whose state is not followed, would take a message for keys. */
const takesMessages = ({ typing }: Adapter): boolean => typing !== undefined;

/** What an agent may do to the other agents of its project. */
export function peerHandlers(parts: Parts): Handlers<'peers'> {
  const { context, roster } = parts;
  const waits = new PeerWaits(parts);
  const compact = compactionHandlers(parts)['compaction.request'];
  /** By project, so that starts which are asked for together cannot each take the last place. */
  const starts = new Map<string, ReturnType<typeof inTurn>>();

  function callerOf({ agent }: Session): Agent {
    if (!agent) throw new Refusal('Only an agent can make this call, through bellows mcp.');
    return agent;
  }

  const inProject = (caller: Agent): Agent[] =>
    roster.active.filter(({ record }) => record.project === caller.record.project);

  function targetOf(session: Session, name: string): Agent {
    const target = inProject(callerOf(session)).find(({ record }) => record.id === name || sameName(record.name, name));
    if (!target) throw new Refusal(`Your project has no agent named "${name}". List the agents to see their names.`);
    const adapter = context.kinds.of(target.record.kind);
    if (!takesMessages(adapter)) throw new Refusal(`${name} is a ${adapter.kind} pane, which only the user may use.`);
    return target;
  }

  function describe({ view }: Agent): Peer {
    const { name, kind, state, detail, cwd, parent, queue } = view;
    const startedBy = roster.all.find(({ record }) => record.id === parent)?.record.name ?? null;
    const contextTokens = view.context?.tokens ?? null;
    const queuedMessages = queue.filter(({ status }) => status !== 'sending').length;
    return { name, kind, state, detail, cwd, startedBy, contextTokens, queuedMessages };
  }

  async function start(parent: Agent, { prompt, kind, ...chosen }: Params<'peers.start'>): Promise<Agent> {
    const { record, facts } = parent;
    const adapter = context.kinds.find(kind ?? record.kind);
    if (!takesMessages(adapter)) throw new Refusal(`Only the user may start a ${adapter.kind} pane.`);
    if (facts.caps.length > 0 && !adapter.capabilities.spend)
      throw new Refusal(`${adapter.title} does not report what it spends, so it cannot share your budget.`);
    refuseAtCap(parent);
    checkRoomForChild(parts, parent);
    // The same CLI is paid for in the same way. The parent's arguments may bypass permissions, and are not passed on.
    const login = adapter.kind === record.kind && {
      account: adapter.accounts && record.account,
      env: context.secrets.get(record.id),
    };
    const place = { machine: record.machine, cwd: record.cwd, backend: record.backend ?? undefined };
    const params = { ...chosen, ...login, ...place, kind: adapter.kind };
    return createAgent(
      parts,
      { ...params, prompt: signed(parent, prompt) },
      { parent: record.id, project: record.project },
    );
  }

  return {
    async 'peers.list'(_params, session) {
      const caller = callerOf(session);
      const detected = await detectKinds(context.machine, context.kinds.all.filter(takesMessages), false);
      const kinds = detected.flatMap(({ kind, path }) => (path === null ? [] : kind));
      const agents = inProject(caller).filter(({ record }) => takesMessages(context.kinds.of(record.kind)));
      return { you: caller.record.name, agents: agents.map(describe), kinds };
    },
    async 'peers.start'(params, session) {
      const parent = callerOf(session);
      const queued = starts.get(parent.record.project) ?? inTurn();
      starts.set(parent.record.project, queued);
      return describe(await queued(() => start(parent, params)));
    },
    async 'peers.message'({ agent, text }, session) {
      const caller = callerOf(session);
      const target = targetOf(session, agent);
      if (target === caller) throw new Refusal('You cannot message yourself.');
      if (target.facts.process.phase === 'exited')
        throw new Refusal(`${agent} is not running, and only the user can restart it.`);
      if (target.facts.queue.length >= MAX_QUEUED)
        throw new Refusal(`${agent} already has ${MAX_QUEUED} messages waiting. Wait for it first.`);
      refuseAtCap(caller);
      await queueMessage(target, signed(caller, text));
      return describe(target);
    },
    async 'peers.wait'({ agent, timeout }, session) {
      const target = targetOf(session, agent);
      const outcome = await waits.wait(callerOf(session), target, timeout, session.gone);
      return {
        outcome,
        ...describe(target),
        ...(outcome === 'finished' && { lastReply: replyOfLastTurn(target.facts) }),
      };
    },
    'peers.lastReply': ({ agent }, session) => targetOf(session, agent).facts.lastReply,
    async 'peers.compact'({ agent, instructions }, session) {
      const target = targetOf(session, agent);
      // The user's own request to compact passes a cap.
      refuseAtCap(target);
      await compact({ agent: target.record.id, instructions }, session);
      return describe(target);
    },
  };
}

function refuseAtCap({ record, facts }: Agent): void {
  const cap = reachedCap(facts.caps);
  if (cap) throw new Refusal(`${record.name} is paused. ${describeCap(cap)} Only the user can raise that.`);
}

/** The heading tells the model and the user who speaks, and leaves no text where a CLI would run it as a command. */
function signed({ record }: Agent, typed: string): string {
  const text = checkMessage(typed);
  if (isSlashCommand(text)) throw new Refusal('Only the user may send a slash command. Say what you want in words.');
  return `From the agent "${record.name}":\n\n${text}`;
}
