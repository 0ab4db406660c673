import type { Observation, Observer } from '../adapter';
import { reportsIn } from '../shared/launch/plugin-bridge';
import { type KeyedRecord, openRecord } from '../shared/records/keyed-record';
import { report } from './reports';
import { serverRoutes } from './server';
import { signalsOf } from './signals';

export function observe(kind: string, observation: Observation): Observer {
  const { emit, record } = observation;
  let kept: KeyedRecord | undefined;

  return {
    async spooled({ payload }) {
      for (const each of reportsIn(payload, report)) {
        if (each.type === 'shown') {
          const { session, at } = each;
          // At the start screen the next conversation has no id yet, and there is nothing to resume.
          emit({ type: 'conversation', id: session ?? `new-${at}`, transcript: session && record(session).path, at });
        }
        for (const signal of signalsOf(each)) emit(signal);
        if (!('id' in each)) continue;
        // Each launch reports the whole of a conversation that it shows, and the record takes what it lacks.
        if (kept?.path !== record(each.session).path) kept = await openRecord(observation, each.session);
        kept?.add(each.id, each);
      }
    },
    routes: serverRoutes(kind, observation),
  };
}
