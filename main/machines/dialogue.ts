import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { messageOf } from '../../app/refusal';
import type { Command, Dialogue, Machine } from './machine';

/** Talks in lines with a program on any machine. One that cannot start says nothing. */
export function dialogueWith(
  machine: Machine,
  command: Command,
  timeout: number,
  complain?: (text: string) => void,
): Dialogue {
  const said = new PassThrough();
  const heard = new PassThrough();
  const reader = createInterface({ input: heard });
  const lines = reader[Symbol.asyncIterator]();
  let running = true;

  const started = machine.start(command).then(
    (program) => {
      said.pipe(program.stdin);
      program.stdout.on('close', () => heard.end()).pipe(heard);
      program.stderr.setEncoding('utf8').on('data', (text: string) => complain?.(text));
      void program.ended.then(() => {
        running = false;
      });
      return program;
    },
    (error: unknown) => {
      complain?.(messageOf(error));
      heard.end();
    },
  );
  const close = async (): Promise<void> => {
    reader.close();
    const program = await started;
    // On a machine that is cut off, it ends with the link.
    if (program && running) await machine.endProcessTree(program.pid).catch(() => undefined);
  };
  const timer = setTimeout(close, timeout);
  reader.on('close', () => clearTimeout(timer));
  return { lines: { [Symbol.asyncIterator]: () => lines }, send: (line) => said.write(`${line}\n`), close };
}
