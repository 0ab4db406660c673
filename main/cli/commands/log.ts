import type { Command } from 'commander';
import { LOG_COLUMNS, logNotes, logRow, logTotal } from '../../../app/compaction/log-wording';
import { call } from '../engine-calls';
import { formatTable, oneLine, print } from '../output';

export function addLog(program: Command): void {
  program
    .command('log')
    .description('list compactions, with the cost and estimated saving of each')
    .argument('[NAME]', "only this agent's")
    .option('--json', 'print everything known of each')
    .action(async (agent: string | undefined, { json }: { json?: boolean }) => {
      const entries = await call('compaction.log', { agent });
      if (json) return print(JSON.stringify(entries, null, 2));
      if (entries.length === 0) return print('No compactions yet.');
      print(formatTable([LOG_COLUMNS.map((head) => head.toUpperCase()), ...entries.map(logRow), logTotal(entries)]));
      print(`\n${logNotes(entries).map(oneLine).join('\n')}`);
    });
}
