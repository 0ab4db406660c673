import type { AgentRecord } from '../../../app/agent/view';
import { type CompactionPolicy, compactionPolicy } from '../../../app/compaction/policy';
import { type CliChoices, subjectOf } from '../../../app/settings/resolve';
import type { Context } from '../context';

export function policyOf({ settings, kinds }: Context, record: AgentRecord, cli: CliChoices): CompactionPolicy {
  return compactionPolicy(kinds.of(record.kind).capabilities, settings.scopes, subjectOf(record), cli);
}
