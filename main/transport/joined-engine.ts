import type { Socket } from 'node:net';
import type { EngineMessage } from '../../app/protocol/messages';
import type { Notice } from '../../app/protocol/views';
import type { Engine } from '../engine/host';
import { newestClaim } from './claims';
import { writeMessage } from './json-socket';
import { openSocket, readEngineMessages } from './local-client';

interface Guest {
  /** The engine has gone. */
  lost(): void;
  /** That engine has no desktop, and sends every notice to a window. Returns true to keep one from the window. */
  takeNotice(notice: Notice): boolean;
}

/** Stands for the engine that another process runs on a data folder. */
export function joinEngine(home: string, { lost, takeNotice }: Guest): Engine {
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
      readEngineMessages(socket, (message) => {
        if (message.type !== 'notice' || !takeNotice(message.notice)) send(message);
      });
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
