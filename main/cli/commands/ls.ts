import type { Command } from 'commander';
import type { AgentView } from '../../../app/protocol/views';
import { formatSize } from '../../../app/quantities';
import { call } from '../engine-calls';
import { formatTable, print } from '../output';

export function addLs(program: Command): void {
  program
    .command('ls')
    .description('list the agents')
    .option('--json', 'print everything known of each')
    .action(async ({ json }: { json?: boolean }) => {
      const agents = await call('agents.list', {});
      if (json) print(JSON.stringify(agents, null, 2));
      else if (agents.length === 0) print('No agents. Start one with "bellows new KIND".');
      else print(formatTable([['NAME', 'KIND', 'STATE', 'CONTEXT', 'COMPACTS AT', 'FOLDER'], ...agents.map(row)]));
    });
}

function row({ name, kind, state, context, threshold, cwd }: AgentView): string[] {
  const size = context ? `${context.estimated ? '~' : ''}${formatSize(context.tokens)}` : '-';
  return [name, kind, state, size, threshold ? formatSize(threshold.value) : '-', cwd];
}
