import { z } from 'zod';
import { OWN_SERVER } from '../../../app/mcp/definition';
import { serverSwitch } from '../../../app/mcp/in-force';
import { calls, type Method } from '../../../app/protocol/calls';
import { peerCalls } from '../../../app/protocol/mcp';
import type { EngineMessage } from '../../../app/protocol/messages';
import { messageOf, Refusal } from '../../../app/refusal';
import { subjectOf } from '../../../app/settings/resolve';
import { accountHandlers } from '../handlers/accounts';
import { agentHandlers } from '../handlers/agents';
import { browserHandlers } from '../handlers/browsers';
import { carryOverHandlers } from '../handlers/carry-over';
import { chatHandlers } from '../handlers/chat';
import { compactionHandlers } from '../handlers/compaction';
import { containerHandlers } from '../handlers/containers';
import { conversationHandlers } from '../handlers/conversation';
import { gitHandlers } from '../handlers/git';
import type { Handlers, Parts, Session } from '../handlers/handler';
import { kindHandlers } from '../handlers/kinds';
import { machineHandlers } from '../handlers/machines';
import { mcpHandlers } from '../handlers/mcp';
import { messageHandlers } from '../handlers/messages';
import { orchestrationHandlers } from '../handlers/orchestration';
import { peerHandlers } from '../handlers/peers';
import { powerHandlers } from '../handlers/power';
import { settingHandlers } from '../handlers/settings';
import { terminalHandlers } from '../handlers/terminal';
import { usageHandlers } from '../handlers/usage';
import { workspaceHandlers } from '../handlers/workspace';
import type { Caller, Connection } from '../host';

/** These concern the computer that runs the engine, where a browser's user may not be. */
const NOT_FROM_A_BROWSER: readonly Method[] = ['host.chooseFolder', 'host.show', 'power.report'];

const envelope = z.object({
  id: z.number().optional(),
  method: z.string(),
  params: z.unknown(),
  as: z.unknown().optional(),
});

/** The session in which a call runs, if its caller may make it. An agent may make only those of `peerCalls`. */
function admit({ roster, context }: Parts, session: Session, method: Method, as: unknown): Session {
  if (session.caller === 'browser' && NOT_FROM_A_BROWSER.includes(method))
    throw new Refusal('Only the desktop app can do that.');
  if (as === undefined) return session;
  if (!Object.hasOwn(peerCalls, method)) throw new Refusal('Only the user can do that.');
  const agent = roster.findActive(String(as));
  if (!serverSwitch(OWN_SERVER, context.settings.scopes, subjectOf(agent.record)).on)
    throw new Refusal(`The user has not let ${agent.record.name} direct other agents.`);
  return { ...session, agent };
}

/** Returns the function that connects a client. Every call from every client is checked here. */
export function connector(parts: Parts): (caller: Caller, send: (message: EngineMessage) => void) => Connection {
  const handlers: Handlers<string> = {
    ...workspaceHandlers(parts),
    ...browserHandlers(parts),
    ...kindHandlers(parts),
    ...agentHandlers(parts),
    ...messageHandlers(parts),
    ...orchestrationHandlers(parts),
    ...settingHandlers(parts),
    ...terminalHandlers(parts),
    ...accountHandlers(parts),
    ...machineHandlers(parts),
    ...containerHandlers(parts),
    ...usageHandlers(parts),
    ...carryOverHandlers(parts),
    ...compactionHandlers(parts),
    ...gitHandlers(parts),
    ...chatHandlers(parts),
    ...powerHandlers(parts),
    ...conversationHandlers(parts),
    ...mcpHandlers(parts),
    ...peerHandlers(parts),
  };

  async function call({ method: name, params, as }: z.infer<typeof envelope>, session: Session): Promise<unknown> {
    if (!Object.hasOwn(calls, name))
      throw new Refusal(`This engine has no call "${name}". Restart Bellows if it was upgraded.`);
    const method = name as Method;
    const admitted = admit(parts, session, method, as);
    const { data, error } = calls[method].safeParse(params);
    if (error) {
      // A whole sentence is one of ours, and names its own subject.
      const sentence = error.issues.find(({ message }) => message.endsWith('.'))?.message;
      throw new Refusal(
        sentence ?? error.issues.map(({ path, message }) => `${path.join('.') || method}: ${message}`).join('; '),
      );
    }
    return handlers[method](data as never, admitted);
  }

  return (caller, transmit) => {
    const closing = new AbortController();
    const send = (message: EngineMessage): void => {
      if (!closing.signal.aborted) transmit(message);
    };
    const session: Session = { caller, send, window: null, views: new Map(), gone: closing.signal };

    return {
      receive(message) {
        const { data } = envelope.safeParse(message);
        if (!data || closing.signal.aborted) return;
        const { id } = data;
        call(data, session).then(
          (value) => id !== undefined && send({ type: 'result', id, value }),
          (error) => {
            // Only a call of ours gets as far as any other error, so its name is no text of the client's.
            if (!(error instanceof Refusal)) parts.context.host.log?.fault(data.method, error);
            if (id !== undefined) send({ type: 'error', id, message: messageOf(error) });
          },
        );
      },
      close() {
        closing.abort();
        parts.audience.remove(session);
        for (const view of session.views.values()) view.close();
      },
    };
  };
}
