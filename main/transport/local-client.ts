import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { Client } from '../../app/protocol/client';
import type { EngineMessage } from '../../app/protocol/messages';
import { type Claim, hasCode, newestClaim } from './claims';
import { readMessages, writeMessage } from './json-socket';

/** Any failure ends in `close`. */
export function openSocket(address: string): Socket {
  const socket = connect({ path: address });
  return socket.on('error', () => socket.destroy());
}

/** Connects to the engine that made a claim. Null when it is dead: the system closes a dead process's socket. */
export async function reachClaimant(claim: Claim | null): Promise<Socket | null> {
  if (!claim?.address) return null;
  const socket = openSocket(claim.address);
  try {
    await once(socket, 'connect');
    return socket;
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'ECONNREFUSED', 'ECONNRESET')) return null;
    throw error;
  }
}

/** Null when no engine runs on that data folder. */
export function reachEngine(home: string): Promise<Socket | null> {
  return reachClaimant(newestClaim(home));
}

export function readEngineMessages(socket: Socket, receive: (message: EngineMessage) => void): void {
  // The engine is trusted, and a workspace with many long queued messages may be larger than any one call.
  readMessages(socket, (message) => receive(message as EngineMessage), Number.POSITIVE_INFINITY);
}

/** With `as`, every call is that agent's. */
export function clientOn(socket: Socket, as?: string): Client {
  const client = new Client((message) => writeMessage(socket, { ...message, as }));
  readEngineMessages(socket, (message) => client.receive(message));
  socket.on('close', () => client.close('Bellows quit before it answered. Start it again with "bellows".'));
  return client;
}
