import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { SCROLLBACK_LINES } from '../../../app/protocol/messages';
import { readRecording, recordingNames } from '../../fixtures/terminal/recordings';
import { until } from './figures';

export const VISIBLE = 4;
/** A recording's long silences are cut to this, so that every agent is always at work. */
const LONGEST_PAUSE = 100;

export const range = (from: number, to: number) => Array.from({ length: to - from }, (_, index) => from + index);
export const fill = { name: 'scroll', lines: SCROLLBACK_LINES + 100, perTick: 100, wait: true };

/** One of the real CLIs' recordings, from its first reply on. */
export function replay(index: number) {
  const { chunks, scenes } = readRecording(recordingNames[index % recordingNames.length]);
  const paced = chunks.map(({ at, data }, n) => ({
    data,
    pause: Math.min((chunks[n + 1]?.at ?? at) - at, LONGEST_PAUSE),
  }));
  const fullScreen = chunks.slice(0, scenes.reply).some(({ data }) => data.includes('\x1b[?1049h'));
  return { name: 'replay', fullScreen, chunks: paced.slice(scenes.reply) };
}

/** The benchmark's end of the programs that run in the panes. They end when it closes. */
export async function serveLoads(folder: string) {
  const address = join(folder, 'loads');
  const programs = new Map<number, { socket: Socket; lines: AsyncIterator<string> }>();
  const server = createServer(async (socket) => {
    socket.on('error', () => socket.destroy());
    const lines = createInterface(socket)[Symbol.asyncIterator]();
    programs.set(Number((await lines.next()).value), { socket, lines });
  });
  await once(server.listen(address), 'listening');

  return {
    command: (index: number) => [process.execPath, join(__dirname, 'load.mjs'), address, String(index)],
    started: (count: number) => until(`${count} programs to start`, () => programs.size >= count),
    order: (indexes: number[], order: object | ((index: number) => object)) =>
      Promise.all(
        indexes.map((index) => {
          const { socket, lines } = programs.get(index);
          socket.write(`${JSON.stringify(typeof order === 'function' ? order(index) : order)}\n`);
          return lines.next();
        }),
      ),
    close() {
      for (const { socket } of programs.values()) socket.destroy();
      server.close();
    },
  };
}

export type Loads = Awaited<ReturnType<typeof serveLoads>>;
