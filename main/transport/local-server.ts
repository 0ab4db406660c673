import { once } from 'node:events';
import { chmod, mkdir, rm } from 'node:fs/promises';
import { createServer, type Socket } from 'node:net';
import type { OwnEngine } from '../engine/host';
import { readMessages, writeMessage } from './json-socket';
import type { SocketPlace } from './locations';

export interface LocalServer {
  /**
   * Joins clients to the engine. They are kept waiting until it has caught up: a window is corrected a moment later,
   * but a script would act on what was true before.
   */
  serve(engine: Pick<OwnEngine, 'connect' | 'caughtUp'>): void;
  /** Keeps newcomers waiting again while the engine closes, so that a new start does not join one that is ending. */
  withdraw(): void;
  close(): Promise<void>;
}

/** Listens on the owner-only socket that the command line uses. */
export async function listenLocally({ address, folder }: SocketPlace): Promise<LocalServer> {
  const sockets = new Set<Socket>();
  let attach: ((socket: Socket) => void) | undefined;
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    sockets.add(socket);
    socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket));
    attach?.(socket);
  });

  if (folder) await mkdir(folder, { mode: 0o700 });
  await once(server.listen(address), 'listening');
  if (folder) await chmod(address, 0o600);

  return {
    serve(engine) {
      attach = async (socket) => {
        await engine.caughtUp;
        if (socket.destroyed) return;
        const connection = engine.connect('user', (message) => writeMessage(socket, message));
        readMessages(socket, (message) => connection.receive(message));
        socket.on('close', () => connection.close()).resume();
      };
      sockets.forEach(attach);
    },
    withdraw() {
      attach = undefined;
    },
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), 'close');
      if (folder) await rm(folder, { recursive: true, force: true });
    },
  };
}
