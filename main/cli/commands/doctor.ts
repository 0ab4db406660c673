import type { Command } from 'commander';
import { print } from '../output';

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('show every KIND, its version and what Bellows can do with it; needs no engine')
    .action(async () => print(await (await import('../diagnosis')).diagnose()));
}
