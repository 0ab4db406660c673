import type { Command } from 'commander';
import { asOf } from '../../../app/limits/readings';
import { usedAccounts } from '../../../app/limits/used-accounts';
import {
  describeAge,
  describePace,
  describeReset,
  describeSpend,
  formatPercent,
  windowLabel,
} from '../../../app/limits/wording';
import type { AccountView } from '../../../app/protocol/accounts';
import type { AgentView } from '../../../app/protocol/views';
import { call } from '../engine-calls';
import { formatTable, print } from '../output';

export function addLimits(program: Command): void {
  program
    .command('limits')
    .description("show how much of each account's plan is used")
    .option('--json', 'print each window, with times in epoch milliseconds')
    .action(async ({ json }: { json?: boolean }) => {
      if (json) return print(JSON.stringify(await call('limits.list', {}), null, 2));
      const { accounts, agents } = await call('workspace.watch', {});
      const everyone = Object.values(agents);
      const rows = usedAccounts(accounts, everyone).flatMap((account) => rowsOf(account, everyone, Date.now()));
      if (rows.length === 0) return print('No account has been used yet. Start an agent with "bellows new KIND".');
      print(formatTable([['ACCOUNT', 'KIND', 'WINDOW', 'USED', 'READ', 'OUTLOOK'], ...rows]));
    });
}

function rowsOf(account: AccountView, agents: readonly AgentView[], now: number): string[][] {
  const { name, kind, windows } = account;
  if (windows.length === 0) return [[name, kind, '-', '-', '-', `No plan reported. ${describeSpend(account, agents)}`]];
  return windows.map((window) => [
    name,
    kind,
    windowLabel(window),
    formatPercent(asOf(window, now)),
    describeAge(window, now),
    [describeReset(window, now), describePace(window, now)].filter(Boolean).join('. '),
  ]);
}
