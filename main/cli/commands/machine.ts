import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { describeRoute, describeState, filesOf } from '../../../app/machines';
import { fromHome } from '../../../app/projects';
import type { ContainerEngine, Route } from '../../../app/protocol/machines';
import { Refusal } from '../../../app/refusal';
import { call, folderParam } from '../engine-calls';
import { formatTable, oneLine, print } from '../output';
import { callAsking } from '../ssh-questions';

interface AddOptions {
  ssh?: string;
  sshConfig?: string;
  container?: string;
  user?: string;
  image?: string;
  engine?: ContainerEngine;
}

const engineOption = (): Option =>
  new Option('--engine <E>', 'for a container or an image (default: the one installed)').choices(['docker', 'podman']);

export function addMachine(program: Command): void {
  const group = program.command('machine').description('run agents on other computers and in containers');

  group
    .command('add')
    .description('add a machine; with no option, the SSH host of that name')
    .usage('MACHINE [options] [-- OPTIONS FOR NEW CONTAINERS]')
    .argument('<MACHINE>', 'its name')
    .argument('[OPTIONS...]', 'with --image, after --: for docker or podman create')
    .addOption(new Option('--ssh <HOST>', 'a host as ssh takes it').conflicts(['container', 'image', 'engine']))
    .addOption(new Option('--ssh-config <FILE>', 'read instead of ~/.ssh/config').conflicts(['container', 'image']))
    .addOption(new Option('--container <C>', 'an existing container').conflicts('image'))
    .option('--user <U>', 'who to be in that container')
    .option('--image <I>', 'give each agent a new container from this image')
    .addOption(engineOption())
    .action(async (name: string, more: string[], options: AddOptions) => {
      print((await callAsking(name, 'machines.add', { name, route: routeOf(name, more, options) })).name);
    });

  group
    .command('ls')
    .description('list the machines')
    .option('--json', 'print everything known of each')
    .action(async ({ json }: { json?: boolean }) => {
      const machines = await call('machines.list', {});
      if (json) return print(JSON.stringify(machines, null, 2));
      if (machines.length === 0) return print('No machines but this one. Add one with "bellows machine add".');
      const rows = machines.map((each) => [
        each.name,
        describeRoute(each.route),
        describeState(each),
        each.reason ?? '',
      ]);
      print(formatTable([['MACHINE', 'REACHED BY', 'STATE', ''], ...rows]));
    });

  group
    .command('connect')
    .description('try a disconnected machine now, answering what ssh asks')
    .argument('<MACHINE>')
    .action((machine: string) => callAsking(machine, 'machines.connect', { machine }));

  group
    .command('rm')
    .description('forget a machine; worktrees and conversations stay there')
    .argument('<MACHINE>')
    .option('--force', 'archive its agents, even those that cannot be reached to be stopped')
    .action((machine: string, { force }: { force?: boolean }) => call('machines.remove', { machine, force }));

  addContainers(group);
}

function addContainers(group: Command): void {
  group
    .command('containers')
    .description("list Docker's and Podman's containers")
    .option('--json', 'print them as JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const containers = await call('containers.list', {});
      if (json) return print(JSON.stringify(containers, null, 2));
      const rows = containers.map(({ name, engine, running, image, agent }) => {
        return [name, engine, running ? 'running' : 'stopped', image, agent ?? '-'];
      });
      print(formatTable([['CONTAINER', 'ENGINE', 'STATE', 'IMAGE', 'MADE FOR'], ...rows]));
    });

  for (const [verb, description] of [
    ['start', 'start a container'],
    ['stop', 'stop a container; its agents resume when it starts again'],
    ['logs', "print the end of a container's log"],
  ] as const) {
    group
      .command(verb)
      .description(description)
      .argument('<CONTAINER>')
      .addOption(engineOption())
      .action(async (container: string, { engine }: Pick<AddOptions, 'engine'>) => {
        const log = await call(`containers.${verb}`, { container, engine });
        if (log) print(log.split('\n').map(oneLine).join('\n'));
      });
  }
}

function routeOf(
  name: string,
  options: string[],
  { ssh, sshConfig, container, user, image, engine }: AddOptions,
): Route {
  if (options.length > 0 && !image) throw new Refusal('Options after -- are for new containers, and need --image.');
  if (user && !container) throw new Refusal('--user goes with --container. For SSH, write --ssh USER@HOST.');
  if (image) return { type: 'image', image, engine, options };
  if (container) return { type: 'container', container, engine, user };
  if (engine) throw new Refusal('--engine goes with --container or --image.');
  return { type: 'ssh', host: ssh ?? name, config: sshConfig && resolve(sshConfig) };
}

/** A folder as the user typed it for a machine. */
export async function folderOn(machine: string, folder: string): Promise<string> {
  return filesOf(await call('machines.list', {}), machine) === null ? folderParam(folder) : fromHome(folder);
}
