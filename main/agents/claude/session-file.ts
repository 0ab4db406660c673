import { z } from 'zod';
import { parseJson } from '../../machines/json-lines';
import type { Observation } from '../adapter';
import { lenient } from '../shared/records/lenient';
import { CONVERSATION_ID } from '../shared/records/paths';
import { configPath } from './locations';

const sessionSchema = z.object({
  sessionId: z.string().regex(CONVERSATION_ID),
  cwd: z.string(),
  startedAt: z.number(),
  kind: lenient(z.string()),
  status: lenient(z.enum(['idle', 'busy', 'waiting', 'shell'])),
  waitingFor: lenient(z.string()),
  updatedAt: lenient(z.number()),
  statusUpdatedAt: lenient(z.number()),
});
export type Session = z.infer<typeof sessionSchema>;

/**
 * Returns a reader of the file in which this launch's CLI reports on itself. It gives null while there is none, and
 * while the file is half written.
 */
export function sessionReader(observation: Observation): () => Promise<Session | null> {
  const { machine } = observation;
  const folder = configPath(observation, 'sessions');
  /** The files known to be other agents', which spares listing processes each time one of them changes. */
  let foreign = new Set<string>();
  let own: string | undefined;

  /** A file outlives a killed CLI, and its process id may have come round again. */
  const isCurrent = (session: Session): boolean =>
    session.startedAt >= observation.startedAt && (session.kind ?? 'interactive') === 'interactive';

  async function read(name: string): Promise<Session | 'missing' | 'unreadable'> {
    const text = await machine.readText(configPath(observation, 'sessions', name));
    if (text === null) return 'missing';
    return sessionSchema.safeParse(parseJson(text)).data ?? 'unreadable';
  }

  /** The CLI may run behind a wrapper. Parents come first, so one that the agent itself started is never reached. */
  async function discover(): Promise<Session | null> {
    const names = new Set(await machine.list(folder));
    if ([...names].every((name) => foreign.has(name))) return null;
    const tree = (await machine.processTree(observation.pid)).map((pid) => `${pid}.json`);
    foreign = new Set([...names].filter((name) => !tree.includes(name)));
    for (const name of tree.filter((candidate) => names.has(candidate))) {
      const session = await read(name);
      if (session === 'unreadable') return null;
      if (session === 'missing' || !isCurrent(session)) continue;
      own = name;
      return session;
    }
    return null;
  }

  return async () => {
    if (own === undefined) return discover();
    const session = await read(own);
    return typeof session === 'string' ? null : session;
  };
}
