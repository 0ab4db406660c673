import type { Socket } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';
import type { Params, Result } from '../../app/protocol/calls';
import type { PeerMethod } from '../../app/protocol/mcp';
import { SECOND } from '../../app/quantities';
import { Refusal } from '../../app/refusal';
import { clientOn, reachEngine } from '../transport/local-client';

/** Long enough for a restart or an upgrade. */
const ENGINE_RETURNS_WITHIN = 30 * SECOND;
const LOOK_EVERY = 200;

/** These change nothing, so one that an engine left unanswered is put to the next. */
const REPEATABLE: readonly PeerMethod[] = ['peers.list', 'peers.wait', 'peers.lastReply'];

/** `params` is asked again for each try. */
export type Ask = <M extends PeerMethod>(method: M, params: () => Params<M>, signal: AbortSignal) => Promise<Result<M>>;

/** Calls as `agent`. Each call finds the engine anew, since the agent may outlive many. */
export function linkToEngine(home: string, agent: string): Ask {
  return async (method, params, signal) => {
    for (;;) {
      const socket = await awaitEngine(home, signal);
      const hangUp = (): void => void socket.destroy();
      signal.addEventListener('abort', hangUp);
      try {
        return await clientOn(socket, agent).call(method, params());
      } catch (error) {
        if (!socket.destroyed) throw error;
        if (!REPEATABLE.includes(method))
          throw new Refusal('Bellows quit before it answered. List the agents to see whether this was done.');
      } finally {
        signal.removeEventListener('abort', hangUp);
        hangUp();
      }
    }
  };
}

async function awaitEngine(home: string, signal: AbortSignal): Promise<Socket> {
  for (const deadline = Date.now() + ENGINE_RETURNS_WITHIN; Date.now() < deadline; await pause(LOOK_EVERY)) {
    signal.throwIfAborted();
    const socket = await reachEngine(home);
    if (socket) return socket;
  }
  throw new Refusal('Bellows is not running, so other agents cannot be reached. Ask the user to start it.');
}
