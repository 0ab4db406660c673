import type { Command } from 'commander';
import { Refusal } from '../../../app/refusal';
import { call } from '../engine-calls';
import { readSecrets } from '../secret-input';

export function addChat(program: Command): void {
  const group = program.command('chat').description('the built-in chat, which "bellows new openai" starts');

  group
    .command('key')
    .description('keep its API key, read from standard input, in the secret store')
    .option('--unset', 'forget the key')
    // The usual error would not say where a key goes.
    .allowExcessArguments()
    .action(async ({ unset }: { unset?: boolean }, { args }: Command) => {
      if (args.length > 0) throw new Refusal('Other programs can see a key there. Use: bellows chat key < key.txt');
      await call('chat.setKey', { key: unset ? null : await readSecrets('bellows chat key') });
    });

  group
    .command('stop')
    .description('stop the reply that is being written; sending /retry asks for it again')
    .argument('<NAME>')
    .action((agent: string) => call('chat.stop', { agent }));
}
