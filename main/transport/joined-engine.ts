import type { Socket } from 'node:net';
import type { EngineMessage } from '../../app/protocol/messages';
import type { Engine } from '../engine/host';
import { newestClaim } from './claims';
import { writeMessage } from './json-socket';
import { openSocket, readEngineMessages } from './local-client';

/** Stands for the engine that another process runs on a data folder. `lost` is called when that engine has gone. */
export function joinEngine(home: string, lost: () => void): Engine {
  const address = newestClaim(home)?.address ?? '';
  const clients = new Map<Socket, (message: EngineMessage) => void>();
  const leave = (socket: Socket): void => {
    clients.delete(socket);
    socket.destroy();
  };
  return {
    connect(_caller, send) {
      const socket = openSocket(address);
      clients.set(socket, send);
      readEngineMessages(socket, send);
      socket.on('close', () => {
        if (clients.delete(socket)) lost();
      });
      return { receive: (message) => writeMessage(socket, message), close: () => leave(socket) };
    },
    command(command, agent) {
      for (const send of clients.values()) send({ type: 'command', command, agent });
    },
    wake() {
      // That engine's own clock notices a sleep, as it must when no desktop is there to tell it.
    },
    async close() {
      for (const socket of clients.keys()) leave(socket);
    },
  };
}
