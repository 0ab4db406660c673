import type { Socket } from 'node:net';
import { MAX_WIRE_BYTES } from '../../app/protocol/messages';

const NEWLINE = 0x0a;

export function writeMessage(socket: Socket, message: unknown): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/** Hands over one JSON value a line. A line that is malformed or longer than `limit` ends this socket alone. */
export function readMessages(socket: Socket, receive: (message: unknown) => void, limit = MAX_WIRE_BYTES): void {
  let parts: Buffer[] = [];
  let length = 0;
  socket.on('data', (chunk: Buffer) => {
    for (let start = 0; start < chunk.length && !socket.destroyed; ) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      parts.push(chunk.subarray(start, end));
      length += end - start;
      start = end + 1;
      if (length > limit) socket.destroy();
      else if (newline >= 0) {
        const message = parseMessage(Buffer.concat(parts));
        parts = [];
        length = 0;
        if (message === undefined) socket.destroy();
        else receive(message);
      }
    }
  });
}

/** Undefined, which no JSON stands for, when it is malformed. */
export function parseMessage(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}
