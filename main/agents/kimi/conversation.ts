import type { Observation } from '../adapter';
import { agentsFolder, MAIN_AGENT, wirePath } from './locations';
import { readModels } from './models';
import { readMainAgent, spendOf } from './signals';
import { type Line, marker, WIRE_MARKERS, wireLine } from './wire';

const SUBAGENT_MARKERS = [marker('turn.prompt'), marker('usage.record'), marker('turn.ended')];

export interface FollowedConversation {
  readonly id: string;
  stop(): Promise<void>;
}

/** Reports the conversation that the pane has shown `since`, and its subagents. Null until its folder exists. */
export async function followConversation(
  observation: Observation,
  id: string,
  since: number,
): Promise<FollowedConversation | null> {
  const { machine, emit, startedAt } = observation;
  const [agents, models] = await Promise.all([agentsFolder(observation, id), readModels(observation)]);
  if (!agents) return null;

  const stops = new Map<string, () => Promise<void>>();
  const follow = (agent: string, markers: readonly string[], take: (line: Line) => void): void => {
    const stop = observation.follow(wirePath(observation, agents, agent), markers, (record) => {
      const line = wireLine.safeParse(record).data;
      if (line?.type === 'usage.record') emit(spendOf(line, `${id} ${agent}`, models));
      if (line) take(line);
    });
    stops.set(agent, stop);
  };

  const running = new Set<string>();
  const from = Math.max(since, startedAt);
  let latest = from;
  const subagent = (agent: string) => (line: Line) => {
    if (line.time < from) return;
    if (line.type === 'turn.ended') running.delete(agent);
    else if (line.type !== 'usage.record' || line.usageScope === 'turn') running.add(agent);
    latest = Math.max(latest, line.time);
    emit({ type: 'background', subagents: running.size, shells: 0, at: latest });
  };

  emit({ type: 'conversation', id, transcript: wirePath(observation, agents, MAIN_AGENT), at: since });
  const read = readMainAgent(models);
  follow(MAIN_AGENT, WIRE_MARKERS, (line) => {
    for (const signal of read(line)) emit(signal);
  });
  const stopLooking = observation.watch(agents, async () => {
    for (const agent of await machine.list(agents)) {
      if (!stops.has(agent)) follow(agent, SUBAGENT_MARKERS, subagent(agent));
    }
  });
  return {
    id,
    async stop() {
      stopLooking();
      for (const stop of stops.values()) await stop();
      emit({ type: 'background', subagents: 0, shells: 0, at: latest });
    },
  };
}
