import { z } from 'zod';
import type { Signal } from '../../../app/agent/signals';
import type { Observation, Observer } from '../adapter';
import { orderRoutes, reportsIn } from '../shared/launch/plugin-bridge';
import { readSettings } from './config';
import { content, outcomeOf, type Reply, reply, textOf } from './messages';
import { readActivity } from './screen';

const NOT_NEEDED = /^(Compaction cancelled|Already compacted|Nothing to compact)/;

const dated = z.object({ at: z.number() });
/** What resources/hooks/pi-extension.mjs reports. */
const report = z.discriminatedUnion('type', [
  dated.extend({ type: z.literal('shown'), id: z.string(), transcript: z.string().nullable() }),
  dated.extend({ type: z.literal('model'), name: z.string(), window: z.number().positive().nullable().catch(null) }),
  dated.extend({ type: z.literal('size'), tokens: z.number().nullable() }),
  dated.extend({ type: z.literal('started') }),
  dated.extend({ type: z.literal('prompt'), content }),
  dated.extend({ type: z.literal('reply'), message: reply }),
  dated.extend({ type: z.literal('ended'), message: reply.nullable().catch(null) }),
  dated.extend({ type: z.literal('compacting'), automatic: z.boolean() }),
  dated.extend({ type: z.literal('compacted'), before: z.number().nullable().catch(null) }),
  dated.extend({ type: z.literal('compaction-failed'), reason: z.string() }),
]);

/** No event tells an extension of a retry, a dialog or a failed compaction, so the screen has a say in the state. */
export function observe(observation: Observation): Observer {
  const { emit } = observation;
  let running = false;
  let shown: ReturnType<typeof readActivity> = null;
  let last: { activity: string; at: number } | undefined;

  function tellActivity(happened: number): void {
    const activity = running && shown !== 'blocked' ? 'working' : shown;
    if (!activity || activity === last?.activity) return;
    // A report is read a little after it was made, and the screen may have spoken since.
    last = { activity, at: Math.max(happened, last?.at ?? 0) };
    emit({ type: 'activity', activity, at: last.at });
  }

  return {
    async spooled({ payload }) {
      for (const each of reportsIn(payload, report)) {
        for (const signal of await signalsOf(observation, each)) emit(signal);
        if (each.type !== 'started' && each.type !== 'ended') continue;
        running = each.type === 'started';
        tellActivity(each.at);
      }
    },
    screen(screen, at) {
      shown = readActivity(screen) ?? (shown && 'idle');
      tellActivity(at);
    },
    routes: orderRoutes(observation),
  };
}

async function signalsOf(observation: Observation, news: z.infer<typeof report>): Promise<Signal[]> {
  const { at } = news;
  switch (news.type) {
    case 'shown':
      return [{ ...news, type: 'conversation' }];
    case 'model': {
      const { compacts, reserved } = await readSettings(observation);
      const ceiling = compacts && news.window && news.window > reserved ? news.window - reserved : null;
      return [{ ...news, ceiling }];
    }
    case 'size':
      return [{ type: 'context', tokens: news.tokens, estimated: news.tokens === null, at }];
    case 'started':
      return [];
    case 'prompt':
      return [{ type: 'prompt', text: textOf(news.content), at }];
    case 'reply':
      return measured(news.message);
    case 'ended':
      return news.message ? [{ type: 'turn-ended', outcome: outcomeOf(news.message), at }] : [];
    case 'compacting':
      return [{ type: 'compaction-started', cause: news.automatic ? 'automatic' : 'command', at }];
    case 'compacted':
      return [{ ...news, after: null }];
    case 'compaction-failed':
      return [{ ...news, reason: NOT_NEEDED.test(news.reason) ? null : news.reason }];
  }
}

function measured({ usage, model, responseId, timestamp: at }: Reply): Signal[] {
  const { totalTokens: tokens, ...parts } = usage;
  if (tokens === 0) return [];
  return [
    // Some local servers give every reply the same id, or none.
    { type: 'request', request: { id: `${responseId ?? model} ${at}`, model, ...parts }, at },
    { type: 'context', tokens, estimated: false, at },
  ];
}
