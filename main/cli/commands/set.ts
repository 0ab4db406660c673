import { type Command, Option } from 'commander';
import { Refusal } from '../../../app/refusal';
import { definitions, settingKey, settingKeys } from '../../../app/settings/definitions';
import type { Scope } from '../../../app/settings/resolve';
import { call, projectParam } from '../engine-calls';
import { formatTable, print } from '../output';

export function addSet(program: Command): void {
  program
    .command('set')
    .description('change a setting; with no VALUE, show what is in force')
    .argument('[KEY]')
    .argument('[VALUE]')
    .addOption(new Option('--agent <NAME>', 'for one agent').conflicts(['project', 'kind']))
    .option(
      '--project <DIR>',
      "for a project's agents, as MACHINE:DIR on another machine; may be combined with --kind",
      projectParam,
    )
    .option('--kind <KIND>', "for one CLI's agents")
    .option('--unset', 'remove the value, so that the next wider one applies')
    // The value of `arguments` starts with a dash.
    .allowUnknownOption()
    .addHelpText('after', () => `\n${formatTable([['KEY', 'DEFAULT', 'MEANING'], ...settingKeys.map(helpRow)])}`)
    .action(async (key: string | undefined, value: string | undefined, options: Scope & { unset?: boolean }) => {
      const { unset, ...scope } = options;
      if (unset && (key === undefined || value !== undefined)) {
        throw new Refusal('--unset takes a key and no value. Write it as "bellows set --unset KEY".');
      }
      if (key !== undefined && (unset || value !== undefined)) {
        return call('settings.set', { key: settingKey(key), value: value ?? null, scope });
      }
      const keys = key === undefined ? settingKeys : [settingKey(key)];
      const { settingsInForce } = await import('../settings-in-force');
      print(formatTable(await settingsInForce(await call('workspace.watch', {}), keys, scope)));
    });
}

function helpRow(key: keyof typeof definitions): string[] {
  return [key, definitions[key].default, `${definitions[key].label}. ${definitions[key].help}`];
}
