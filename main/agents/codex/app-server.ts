import { z } from 'zod';
import { SECOND } from '../../../app/quantities';
import { parseJson } from '../../machines/json-lines';
import type { Place } from '../adapter';

/** It answers in under a second, unless it first has to set up a new home on a busy machine. */
const TIMEOUT = 20 * SECOND;

const GREETING = 1;
const QUESTION = 2;

const response = z.object({
  id: z.number(),
  /** Set on the server's own requests, whose ids are not ours. */
  method: z.undefined().optional(),
  result: z.unknown().optional(),
  error: z.object({ message: z.string() }).optional(),
});

export interface Question {
  /** Codex's executable. */
  readonly file: string;
  /** For `codex app-server`. */
  readonly args: readonly string[];
  readonly method: string;
  readonly params?: object;
  /** Ends the server early. */
  readonly signal?: AbortSignal;
}

export type Answer = { readonly result: unknown } | { readonly error: string };

/** Starts `codex app-server`, makes one call, and ends it. No model is asked anything. */
export async function askAppServer({ machine, cwd, env }: Place, question: Question): Promise<Answer> {
  const { file, args, method, params, signal } = question;
  const server = machine.converse({ file, args: ['app-server', ...args], cwd, env }, TIMEOUT);
  const send = (message: object): void => server.send(JSON.stringify(message));
  const end = (): void => void server.close();
  signal?.addEventListener('abort', end);
  try {
    const hello = { clientInfo: { name: 'bellows', version: '1' }, capabilities: { experimentalApi: true } };
    send({ id: GREETING, method: 'initialize', params: hello });
    for await (const line of server.lines) {
      const { data } = response.safeParse(parseJson(line));
      if (data?.error) return { error: data.error.message };
      if (data?.id === QUESTION) return { result: data.result };
      if (data?.id !== GREETING) continue;
      send({ method: 'initialized' });
      send({ id: QUESTION, method, params });
    }
    return { error: 'codex app-server ended without an answer' };
  } finally {
    signal?.removeEventListener('abort', end);
    await server.close();
  }
}
