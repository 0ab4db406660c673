import { compactionLog } from '../../../app/compaction/log';
import type { LoggedCompaction } from '../../../app/protocol/compaction';
import type { Agent } from '../agent/agent';
import type { Context } from '../context';
import { ledgerPath } from '../storage/agent-files';
import { type LedgerEntry, readLedger } from '../storage/ledger';

/** These agents' compactions, oldest first, from their own files. */
export async function readCompactionLog(
  { machine, settings }: Context,
  agents: readonly Agent[],
): Promise<LoggedCompaction[]> {
  const logs: LoggedCompaction[][] = [];
  // One at a time, so that only one ledger is in memory.
  for (const agent of agents.filter(({ facts }) => facts.compactions.length > 0)) {
    const { compactions, model } = agent.facts;
    if (!agent.record.archived) await agent.save();
    const requests = new Map<string, LedgerEntry>();
    await readLedger(machine, ledgerPath(agent.folder), (entry) => requests.set(entry.id, entry));
    const history = {
      compactions: [...compactions].sort(byTime),
      requests: [...requests.values()].sort(byTime),
      readings: await agent.contextHistory(),
      ceiling: model?.ceiling ?? model?.window ?? null,
    };
    logs.push(compactionLog(history, settings.prices).map((entry) => ({ agent: agent.record.name, ...entry })));
  }
  return logs.flat().sort(byTime);
}

function byTime(a: { at: number }, b: { at: number }): number {
  return a.at - b.at;
}
