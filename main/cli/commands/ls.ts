import type { Command } from 'commander';
import type { AgentView, Capabilities } from '../../../app/protocol/views';
import { formatSize } from '../../../app/quantities';
import { NOT_AVAILABLE } from '../../../app/support';
import { call } from '../engine-calls';
import { formatTable, print } from '../output';

export function addLs(program: Command): void {
  program
    .command('ls')
    .description('list the agents')
    .option('--json', 'print everything known of each')
    .action(async ({ json }: { json?: boolean }) => {
      if (json) return print(JSON.stringify(await call('agents.list', {}), null, 2));
      const [agents, kinds] = await Promise.all([call('agents.list', {}), call('kinds.list', {})]);
      if (agents.length === 0) return print('No agents. Start one with "bellows new KIND".');
      const rows = agents.map((agent) => row(agent, kinds.find(({ kind }) => kind === agent.kind)?.capabilities));
      print(formatTable([['NAME', 'KIND', 'STATE', 'CONTEXT', 'COMPACTS AT', 'FOLDER'], ...rows]));
    });
}

function row(agent: AgentView, can: Capabilities | undefined): string[] {
  const { name, kind, state, context, threshold, machine, disconnected } = agent;
  const cwd = machine === null ? agent.cwd : `${machine}:${agent.cwd}`;
  const size = context ? `${context.estimated ? '~' : ''}${formatSize(context.tokens)}` : '-';
  const limit = threshold ? `${formatSize(threshold.value)}${can?.offers ? ' (offered)' : ''}` : '-';
  const shownState = disconnected ? 'disconnected' : state === 'unknown' && !can?.state ? NOT_AVAILABLE : state;
  return [name, kind, shownState, ...(can?.context ? [size, limit] : [NOT_AVAILABLE, NOT_AVAILABLE]), cwd];
}
