import type { Command } from 'commander';
import type { AccountView } from '../../../app/protocol/accounts';
import { parseEnvironment } from '../../../app/settings/environment-lines';
import { call, folderParam } from '../engine-calls';
import { formatTable, oneLine, print } from '../output';
import { readSecrets } from '../secret-input';
import { folderOn } from './machine';

interface AddOptions {
  folder?: string;
  machine?: string;
  preset?: string;
  variables?: boolean;
}

export function addAccount(program: Command): void {
  const group = program.command('account').description("keep several logins of a CLI, or another provider's key");
  const ofAccount = (name: string): Command =>
    group
      .command(name)
      .argument('<ACCOUNT>')
      .option('--kind <KIND>', 'its CLI, where several have an account of that name');

  group
    .command('add')
    .description('add an account, with a config folder of its own')
    .argument('<KIND>')
    .argument('<ACCOUNT>', 'its name')
    .option('--folder <D>', 'an existing config folder (default: a new one in the data folder)')
    .option('--machine <M>', 'the machine that its folder is on')
    .option('--preset <P>', 'another provider, such as deepseek; reads its key from standard input')
    .option('--variables', 'read NAME=VALUE lines from standard input, after the line of any key')
    .action(async (kind: string, name: string, { folder, machine, preset, variables }: AddOptions) => {
      const lines = preset || variables ? (await readSecrets('bellows account add ...')).trim().split('\n') : [];
      const key = preset && (variables ? lines.shift() : lines.join('\n'));
      const env = variables ? parseEnvironment(lines.join('\n')) : {};
      const there = folder && (machine ? await folderOn(machine, folder) : folderParam(folder));
      const params = { kind, name, machine, preset, key, env, folder: there };
      print((await call('accounts.add', params)).name);
    });

  group
    .command('ls')
    .description('list the accounts')
    .option('--json', 'print everything known of each, but no key')
    .action(async ({ json }: { json?: boolean }) => {
      const accounts = await call('accounts.list', {});
      if (json) print(JSON.stringify(accounts, null, 2));
      else print(formatTable([['ACCOUNT', 'KIND', 'PRESET', 'VARIABLES', 'FOLDER'], ...accounts.map(row)]));
    });

  ofAccount('login')
    .description("run the CLI's own login in a pane, and print that pane's name")
    .argument('[ARGUMENTS...]', "after --, for the CLI's login")
    .action(async (account: string, args: string[], { kind }: { kind?: string }) => {
      print((await call('accounts.login', { account, kind, args })).name);
    });

  ofAccount('rm')
    .description('forget an account and its keys; a folder with conversations stays')
    .action(async (account: string, { kind }: { kind?: string }) => {
      const { kept } = await call('accounts.remove', { account, kind });
      if (kept) print(`Its folder is kept: ${oneLine(kept)}`);
    });
}

function row({ name, kind, preset, variables, machine, ...account }: AccountView): string[] {
  const folder = machine === null ? account.folder : `${machine}:${account.folder}`;
  return [name, kind, preset ?? '-', variables.join(',') || '-', folder ?? "(the CLI's own)"];
}
