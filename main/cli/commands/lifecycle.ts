import type { Command } from 'commander';
import { call } from '../engine-calls';

export function addLifecycle(program: Command): void {
  program
    .command('stop')
    .description("end an agent's processes, and keep the agent")
    .argument('<NAME>')
    .action((agent: string) => call('agents.stop', { agent }));

  program
    .command('restart')
    .description('start an agent again, resuming its conversation')
    .argument('<NAME>')
    .option('--fresh', 'start a new conversation instead')
    .action((agent: string, { fresh }: { fresh?: boolean }) => call('agents.restart', { agent, fresh }));

  program
    .command('rm')
    .description('stop an agent and archive it; restart brings it back')
    .argument('<NAME>')
    .action((agent: string) => call('agents.archive', { agent }));
}
