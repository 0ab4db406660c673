import type { Command } from 'commander';
import { print } from '../output';

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('show every KIND, its version and what Bellows can do with it; needs no engine')
    .option('--machine <M>', 'look at that machine instead')
    .action(async ({ machine }: { machine?: string }) => {
      const { diagnose, diagnoseMachine } = await import('../diagnosis');
      print(await (machine === undefined ? diagnose() : diagnoseMachine(machine)));
    });
}
