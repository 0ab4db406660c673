import { stateOf } from '../../../app/agent/state';
import { nextCompaction } from '../../../app/compaction/triggers';
import { cleanMessage } from '../../../app/queue/message-text';
import { Refusal } from '../../../app/refusal';
import { readCompactionLog } from '../compaction/compaction-log';
import type { Handlers, Parts } from './handler';
import { checkInstructions } from './messages';

export function compactionHandlers({ context, roster }: Parts): Handlers<'compaction'> {
  return {
    'compaction.request'({ agent: name, instructions: typed = '' }) {
      const agent = roster.findActive(name);
      const { record, facts } = agent;
      const adapter = context.kinds.of(record.kind);
      const instructions = cleanMessage(typed);
      if (!adapter.capabilities.compaction && !adapter.byHand)
        throw new Refusal(`${record.name} has no context to compact.`);
      if (facts.process.phase === 'exited') throw new Refusal(`${record.name} is not running. Restart it first.`);
      if (instructions !== '') checkInstructions(adapter);
      if (adapter.byHand) return agent.life.runErrand('compact');
      const trigger = agent.view.outlook.kind === 'offered' ? 'return' : undefined;
      agent.tell({ type: 'compaction-requested', trigger, instructions });
      return agent.save();
    },
    'compaction.skip': ({ agent }) => roster.find(agent).tell({ type: 'compaction-skipped' }),
    'compaction.log': ({ agent }) => readCompactionLog(context, agent ? [roster.find(agent)] : roster.all),
    'compaction.stepAway'() {
      const now = context.clock.now();
      const eligible = roster.active.filter(
        ({ facts, policy }) => stateOf(facts) === 'idle' && nextCompaction(facts, policy, now).kind === 'due',
      );
      for (const agent of eligible) agent.tell({ type: 'compaction-requested' });
      return eligible.map(({ record }) => record.name);
    },
  };
}
