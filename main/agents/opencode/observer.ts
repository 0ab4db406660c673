import { z } from 'zod';
import type { Observation, Observer } from '../adapter';
import { readJsonLines } from '../json-lines';
import { orderRoutes, reportsIn } from '../plugin-bridge';
import { type Happening, report } from './reports';
import { signalsOf } from './signals';

const recorded = z.object({ id: z.string() });
/** The CLI quits on a prompt that is only one of these. */
const QUITS = /^(exit|quit|:q)$/;

export function observe(observation: Observation): Observer {
  const { emit, record } = observation;
  const keep = recorder(observation);
  const routes = orderRoutes(observation);

  return {
    async spooled({ payload }) {
      for (const each of reportsIn(payload, report)) {
        if (each.type === 'shown') {
          const { session, at } = each;
          // At the start screen the next conversation has no id yet, and there is nothing to resume.
          emit({ type: 'conversation', id: session ?? `new-${at}`, transcript: session && record(session).path, at });
        }
        for (const signal of signalsOf(each)) emit(signal);
        if ('id' in each) await keep(each);
      }
    },
    routes: { ...routes, message: (text) => routes.message(text.replace(QUITS, '$&.')) },
  };
}

/** Adds to a conversation's record what it lacks. Each launch reports the whole of a conversation that it shows. */
function recorder({ machine, record }: Observation): (happening: Happening) => Promise<void> {
  let open: { session: string; ids: Set<string>; append(entry: object): void } | undefined;

  return async (happening) => {
    const { session, id } = happening;
    if (open?.session !== session) {
      const { path, append } = record(session);
      const ids = new Set<string>();
      await readJsonLines(machine, path, {
        markers: ['"id"'],
        record: (line) => ids.add(recorded.safeParse(line).data?.id ?? ''),
      });
      open = { session, ids, append };
    }
    if (open.ids.has(id)) return;
    open.ids.add(id);
    open.append(happening);
  };
}
