import type { Launch } from '../../app/agent/facts';
import type { Signal } from '../../app/agent/signals';
import { messageOf } from '../../app/refusal';
import type { Adapter, Observer, Place } from '../agents/adapter';
import { Sources } from './sources';
import type { AgentFiles } from './storage/agent-files';

export interface Observed {
  readonly observer: Observer;
  readonly sources: Sources;
}

export interface Outlets {
  emit(signal: Signal): void;
  reply(data: string): void;
  now(): number;
}

/** Sets an adapter to watch a launch. A source that fails costs the agent a feature, and nothing else. */
export function observe(adapter: Adapter, place: Place, launch: Launch, files: AgentFiles, outlets: Outlets): Observed {
  const { emit, reply } = outlets;
  const failed = (error: unknown): void =>
    emit({
      type: 'limitation',
      reason: `Some of its signals could not be read: ${messageOf(error)}`,
      at: outlets.now(),
    });
  const sources = new Sources(place.machine, files.position, () => files.saveSoon(), failed);
  const observer =
    adapter.observe?.({
      ...place,
      pid: launch.pid,
      startedAt: launch.startedAt,
      hooks: launch.hooks,
      conversation: files.facts.conversation,
      emit,
      reply,
      follow: (path, markers, line) => sources.follow(path, markers, line),
      watch: (path, look) => sources.watch(path, look),
    }) ?? {};
  if (observer.spooled) sources.spool(files.spoolFolder, observer);
  return { observer, sources };
}
