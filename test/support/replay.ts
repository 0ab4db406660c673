import { appendFileSync, mkdirSync, readFileSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { reduce } from '../../app/agent/reduce';
import type { Adapter, Conversation, Place } from '../../main/agents/adapter';
import { Run } from '../../main/engine/launch/run';
import { FarClock } from '../../main/engine/machines/far-clock';
import { AgentFiles } from '../../main/engine/storage/agent-files';
import { LocalMachine } from '../../main/machines/local';
import { makeThrowawayHome } from './throwaway-home';

/** A line that a CLI writes. `rests`: it is idle afterwards. `old`: it was there before the launch. */
export interface Written {
  path: string;
  record: object;
  rests?: boolean;
  old?: boolean;
}

export interface Recording {
  observe: Adapter['observe'];
  startedAt: number;
  conversation: Conversation | null;
  lines: Written[];
}

export type MakeRecording = (place: Place & { folder: string }) => Recording;

export const recordsOf = (fixture: string) =>
  readFileSync(new URL(`../fixtures/${fixture}`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/**
 * Writes a recording line by line under the engine's own reading and storage, and gives what is known at its end.
 * `restarts` maps the index of a line before which the engine ends to how many lines are written until the next starts.
 */
export async function replay(make: MakeRecording, restarts = new Map<number, number>()) {
  const { home, project, env, remove } = makeThrowawayHome();
  const machine = new LocalMachine(env);
  const place = { machine, cwd: project, env };
  const report = (problem: string) => {
    throw new Error(problem);
  };
  const open = () => new AgentFiles(machine, join(home, 'agents', 'a'), report, () => ({ machine, folder: home }));
  let files = open();
  const { observe, startedAt, conversation, lines } = make({ ...place, folder: files.launchFolder });
  const launch = { startedAt, hooks: true, midTurnAt: null };
  const context = { machine, clock: { now: () => startedAt }, report, site: { clock: new FarClock() } };

  function dispatch(event) {
    if (event.type === 'request') files.ledger.add(event.request, event.at, '');
    else files.facts = reduce(files.facts, event);
  }
  function write({ path, record }: Written) {
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, `${JSON.stringify(record)}\n`);
    utimesSync(path, new Date(startedAt + 1000), new Date(startedAt + 1000));
  }
  function watch() {
    // With no terminal, the observer is shown no screen.
    const adapter = { observe: (observation) => ({ ...observe(observation), screen: undefined }) };
    const run = new Run({ context, adapter, files, dispatch });
    run.observe(place, process.pid, launch);
    return run;
  }
  async function read({ rests }: Written) {
    dispatch({ type: 'activity', activity: 'working', at: startedAt });
    await run.catchUp();
    if (rests) dispatch({ type: 'turn-settled', at: startedAt });
  }

  lines.filter(({ old }) => old).forEach(write);
  dispatch({ type: 'launched', launch, resumed: true, limitations: [], cliChoices: {}, at: startedAt });
  if (conversation) dispatch({ type: 'conversation', ...conversation, at: startedAt });
  let run = watch();
  try {
    await run.catchUp();
    const own = lines.filter(({ old }) => !old);
    for (let next = 0, ended = -1; next <= own.length; ) {
      const missed = next > ended ? restarts.get(next) : undefined;
      if (missed === undefined) {
        const line = own[next++];
        if (!line) break;
        write(line);
        await read(line);
        continue;
      }
      await run.close();
      await files.save();
      ended = next;
      const meanwhile = own.slice(next, next + missed);
      meanwhile.forEach(write);
      next += meanwhile.length;
      files = open();
      await files.ledger.load(machine);
      // As the runner does when it rejoins a launch.
      if (files.facts.turn) files.position.offsets.clear();
      run = watch();
      await (meanwhile.length > 0 ? read(meanwhile.at(-1)) : run.catchUp());
    }
    const { context, model, compactions } = files.facts;
    return {
      rests: own.map(({ rests }) => rests),
      spend: files.ledger.tally.lifetime,
      context,
      model: model?.name,
      compactions: compactions.map(({ at, before, after }) => ({ at, before, after })),
    };
  } finally {
    await run.close();
    await files.close();
    remove();
  }
}
