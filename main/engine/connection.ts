import { z } from 'zod';
import { calls, type Method } from '../../app/protocol/calls';
import type { EngineMessage } from '../../app/protocol/messages';
import { messageOf, Refusal } from '../../app/refusal';
import { accountHandlers } from './handlers/accounts';
import { agentHandlers } from './handlers/agents';
import { browserHandlers } from './handlers/browsers';
import { carryOverHandlers } from './handlers/carry-over';
import { compactionHandlers } from './handlers/compaction';
import { conversationHandlers } from './handlers/conversation';
import type { Handlers, Parts, Session } from './handlers/handler';
import { kindHandlers } from './handlers/kinds';
import { messageHandlers } from './handlers/messages';
import { powerHandlers } from './handlers/power';
import { settingHandlers } from './handlers/settings';
import { terminalHandlers } from './handlers/terminal';
import { usageHandlers } from './handlers/usage';
import { workspaceHandlers } from './handlers/workspace';
import type { Caller, Connection } from './host';

/** These concern the computer that runs the engine, where a browser's user may not be. */
const NOT_FROM_A_BROWSER: readonly Method[] = ['host.chooseFolder', 'host.show', 'power.report'];

const envelope = z.object({ id: z.number().optional(), method: z.string(), params: z.unknown() });

/** Returns the function that connects a client. Every call from every client is checked here. */
export function connector(parts: Parts): (caller: Caller, send: (message: EngineMessage) => void) => Connection {
  const handlers: Handlers<string> = {
    ...workspaceHandlers(parts),
    ...browserHandlers(parts),
    ...kindHandlers(parts),
    ...agentHandlers(parts),
    ...messageHandlers(parts),
    ...settingHandlers(parts),
    ...terminalHandlers(parts),
    ...accountHandlers(parts),
    ...usageHandlers(parts),
    ...carryOverHandlers(parts),
    ...compactionHandlers(parts),
    ...powerHandlers(parts),
    ...conversationHandlers(parts),
  };

  async function call(name: string, params: unknown, session: Session): Promise<unknown> {
    if (!Object.hasOwn(calls, name))
      throw new Refusal(`This engine has no call "${name}". Restart Bellows if it was upgraded.`);
    const method = name as Method;
    if (session.caller === 'browser' && NOT_FROM_A_BROWSER.includes(method))
      throw new Refusal('Only the desktop app can do that.');
    const { data, error } = calls[method].safeParse(params);
    if (error)
      throw new Refusal(error.issues.map(({ path, message }) => `${path.join('.') || method}: ${message}`).join('; '));
    return handlers[method](data as never, session);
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
        const { id, method, params } = data;
        call(method, params, session).then(
          (value) => id !== undefined && send({ type: 'result', id, value }),
          (error) => id !== undefined && send({ type: 'error', id, message: messageOf(error) }),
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
