import type { Signal } from '../../../app/agent/signals';
import type { Models } from './models';
import { type Line, outcomeOf } from './wire';

/** A request is recorded as soon as it is answered, and without the provider's id. */
export function spendOf(line: Line<'usage.record'>, agent: string, models: Models): Signal {
  const { inputOther: input, inputCacheCreation: cacheWrite, inputCacheRead: cacheRead, output } = line.usage;
  const id = `${agent} ${line.time} ${line.usageScope}`;
  const request = { id, model: models(line.model).name, input, cacheWrite, cacheRead, output };
  return { type: 'request', request, at: line.time };
}

/**
 * What each line of the main agent's transcript says, read in order. It repeats the state that Kimi reports to the
 * terminal, since those reports are lost while no engine runs.
 */
export function readMainAgent(models: Models): (line: Line) => Signal[] {
  let reply = '';
  let byCommand = false;

  return (line) => {
    const at = line.time;
    const now = (activity: 'idle' | 'working'): Signal => ({ type: 'activity', activity, at });
    const model = (alias: string): Signal => ({ type: 'model', ...models(alias), ceiling: null, at });
    const ending = (signal: Signal): Signal[] => (byCommand ? [signal, now('idle')] : [signal]);

    switch (line.type) {
      case 'turn.prompt':
        return [{ type: 'prompt', text: line.input, at }, now('working')];
      case 'turn.steer':
        return [];
      case 'turn.ended':
        return [{ type: 'turn-ended', outcome: outcomeOf(line, reply), at }, now('idle')];
      case 'context.append_loop_event':
        if (line.event.type === 'step.begin') reply = '';
        if (line.event.type === 'content.part') reply += line.event.part.text;
        return [];
      case 'interaction.request':
        return [{ type: 'activity', activity: 'blocked', ask: line.request.action?.split('\n', 1)[0], at }];
      case 'interaction.resolved':
        return [now('working')];
      case 'profile.bind':
      case 'config.update':
        return [model(line.modelAlias)];
      case 'usage.record': {
        if (line.usageScope !== 'turn') return [];
        const tokens = Object.values(line.usage).reduce((sum, part) => sum + part);
        return [model(line.model), { type: 'context', tokens, estimated: false, at }];
      }
      case 'full_compaction.begin':
        byCommand = line.source === 'manual';
        return [{ type: 'compaction-started', cause: byCommand ? 'command' : 'automatic', at }];
      case 'full_compaction.cancel':
        return ending({ type: 'compaction-failed', reason: line.error?.message ?? null, at });
      case 'context.apply_compaction':
        return ending({ type: 'compacted', before: line.tokensBefore ?? null, after: line.tokensAfter ?? null, at });
      case 'context.undo':
      case 'context.clear':
        return [{ type: 'context', tokens: null, estimated: true, at }];
    }
  };
}
