import type { Command } from 'commander';
import { type CliDefinition, cliFieldNames, cliFields } from '../../../app/settings/cli-definition';
import { call } from '../engine-calls';
import { formatTable, print } from '../output';

export function addCli(program: Command): void {
  const group = program.command('cli').description('define any other CLI as a KIND of agent');

  const add = group
    .command('add')
    .description('define a CLI; its command is KIND unless you give one')
    .argument('<KIND>')
    .option('--replace', 'replace a definition of that name')
    .action((name: string, { replace, ...fields }: Partial<CliDefinition> & { replace?: boolean }) =>
      call('kinds.define', { name, definition: { command: name, ...fields }, replace }),
    );
  for (const field of cliFieldNames) {
    add.option(`--${field.replace(/[A-Z]/g, '-$&').toLowerCase()} <TEXT>`, cliFields[field].help);
  }

  group
    .command('ls')
    .description('list your definitions; "bellows doctor" lists every KIND')
    .option('--json', 'print every field')
    .action(async ({ json }: { json?: boolean }) => {
      const definitions = await call('kinds.definitions', {});
      const rows = Object.entries(definitions).map(([kind, { command, args = '', resumeArgs, compact }]) => [
        kind,
        `${command} ${args}`,
        resumeArgs || '-',
        compact || '-',
      ]);
      if (json) print(JSON.stringify(definitions, null, 2));
      else if (rows.length === 0) print('No definitions. Make one with "bellows cli add KIND".');
      else print(formatTable([['KIND', 'COMMAND', 'RESUME', 'COMPACT'], ...rows]));
    });

  group
    .command('rm')
    .description('remove a definition that no agent uses')
    .argument('<KIND>')
    .action((name: string) => call('kinds.remove', { name }));
}
