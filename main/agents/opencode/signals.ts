import { contextOf, type Signal, type Tokens } from '../../../app/agent/signals';
import { causeOf, outcomeOf, type Report } from './reports';

/** The most that the CLI sets aside for a reply, and for a summary where the model has an input limit of its own. */
const REPLY_ROOM = 32_000;
const SUMMARY_ROOM = 20_000;

export function signalsOf(report: Report): Signal[] {
  const { at } = report;
  switch (report.type) {
    case 'state':
      return [activityOf(report), { type: 'background', subagents: report.others, shells: 0, at }];
    case 'request': {
      const { id, modelID: model } = report.message;
      return sizeOf(report) > 0 ? [{ type: 'request', request: { id, model, ...tokensOf(report) }, at }] : [];
    }
    case 'step': {
      const tokens = sizeOf(report);
      const window = report.limit?.context || null;
      const model = { type: 'model', name: report.message.modelID, window, ceiling: ceilingOf(report), at } as const;
      // A request that failed or was interrupted has measured nothing.
      return tokens > 0 ? [model, { type: 'context', tokens, estimated: false, at }] : [model];
    }
    case 'prompt':
      return [{ type: 'prompt', text: report.text, at }];
    case 'ended':
      return [{ type: 'turn-ended', outcome: outcomeOf(report), at }];
    case 'compacting':
      return [{ type: 'compaction-started', cause: causeOf(report), at }];
    case 'compacted': {
      const outcome = outcomeOf(report);
      return outcome.kind === 'finished'
        ? [{ type: 'compacted', before: report.before, after: null, cause: causeOf(report), at }]
        : [{ type: 'compaction-failed', reason: outcome.kind === 'interrupted' ? null : outcome.reason, at }];
    }
    default:
      return [];
  }
}

function activityOf({ working, permission, question, at }: Report<'state'>): Signal {
  if (!permission && !question) return { type: 'activity', activity: working ? 'working' : 'idle', at };
  const verb = permission?.permission === 'bash' ? 'run' : `use ${permission?.permission} on`;
  const ask = permission ? `Wants to ${verb} ${permission.patterns.join(', ')}` : question?.questions[0]?.question;
  return { type: 'activity', activity: 'blocked', ask, at };
}

function tokensOf({ message }: Report<'step' | 'request'>): Tokens {
  const { input, output, reasoning, cache } = message.tokens;
  return { input, cacheWrite: cache.write, cacheRead: cache.read, output: output + reasoning };
}

function sizeOf(report: Report<'step' | 'request'>): number {
  const tokens = tokensOf(report);
  return contextOf(tokens) + tokens.output;
}

function ceilingOf({ limit, compaction }: Report<'step'>): number | null {
  if (!limit?.context || compaction?.auto === false) return null;
  const reply = Math.min(limit.output, REPLY_ROOM) || REPLY_ROOM;
  const usable = limit.input
    ? limit.input - (compaction?.reserved ?? Math.min(SUMMARY_ROOM, reply))
    : limit.context - reply;
  return usable > 0 ? usable : null;
}
