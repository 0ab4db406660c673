import type { Observation } from '../adapter';
import { pathsOf } from '../shared/records/paths';
import { MARKERS, parseLine } from './transcript-lines';

const RECORD_FILE = /\.jsonl(\.record)?$/;
/** `subagents/workflows/<run>` is the deepest that the CLI writes. */
const MAX_DEPTH = 2;

/**
 * Reports the requests that are not in a conversation's own transcript: its subagents' and its compactions'. The
 * function that it returns reads what is left, and stops.
 */
export function followSideSpend(observation: Observation, folder: string): () => Promise<void> {
  const { machine, emit } = observation;
  const stops = new Map<string, () => void | Promise<void>>();
  const looks: (() => Promise<void>)[] = [];
  let stopped = false;

  function follow(path: string): () => Promise<void> {
    let callModel = 'unknown';
    return observation.follow(path, MARKERS.spend, (record) => {
      const line = parseLine(record);
      if (line?.kind === 'reply') emit({ type: 'request', request: line.request, at: line.at });
      else if (line?.kind === 'call-sent') callModel = line.model;
      else if (line?.kind === 'call-answered') {
        emit({ type: 'request', request: { id: line.id, model: callModel, ...line.usage }, at: line.at });
      }
    });
  }

  function watch(path: string, depth: number): void {
    const look = async (): Promise<void> => {
      for (const name of await machine.list(path)) await consider(pathsOf(observation).join(path, name), depth);
    };
    looks.push(look);
    stops.set(path, observation.watch(path, look));
  }

  async function consider(path: string, depth: number): Promise<void> {
    if (stops.has(path) || path.endsWith('.json')) return;
    const info = await machine.stat(path);
    if (!info || stopped || stops.has(path)) return;
    if (info.directory && depth < MAX_DEPTH) watch(path, depth + 1);
    // A long conversation has hundreds of finished subagents, which are left alone unless they are taken up again.
    else if (RECORD_FILE.test(path) && info.modifiedAt >= observation.startedAt) stops.set(path, follow(path));
  }

  watch(folder, 0);
  return async () => {
    for (const look of looks) await look();
    stopped = true;
    await Promise.all([...stops.values()].map((stop) => stop()));
  };
}
