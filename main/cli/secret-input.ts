import { Refusal } from '../../app/refusal';

/** Not from a terminal, which would show them as they are typed. */
export async function readSecrets(command: string): Promise<string> {
  if (process.stdin.isTTY) {
    throw new Refusal(`Keys are read from standard input. Pipe them in, as in: ${command} < key.txt`);
  }
  const { text } = await import('node:stream/consumers');
  return text(process.stdin);
}
