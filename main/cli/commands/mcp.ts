import { type Command, Option } from 'commander';
import { definitionOf, isAddress, OWN_SERVER, targetOf } from '../../../app/mcp/definition';
import { AGENT_VARIABLE } from '../../../app/mcp/peers';
import { parseSwitches } from '../../../app/mcp/switches';
import type { FoundServerView } from '../../../app/protocol/mcp';
import type { WorkspaceView } from '../../../app/protocol/views';
import { Refusal } from '../../../app/refusal';
import type { Scope } from '../../../app/settings/resolve';
import { call, folderParam, projectParam } from '../engine-calls';
import { formatTable, oneLine, print } from '../output';
import { readSecrets } from '../secret-input';

export function addMcp(program: Command): void {
  const group = program
    .command('mcp')
    .description('manage MCP servers; with no command, serve the tools with which an agent directs others')
    .enablePositionalOptions()
    .option('--agent <NAME>', 'the agent to serve (default: the one that runs this)')
    .action(serve);

  group
    .command('add')
    .description('add a server, which is off until you turn it on')
    .usage('SERVER [options] ADDRESS | -- COMMAND [ARGUMENTS]')
    .argument('<SERVER>', 'its name')
    .argument('<TARGET...>', 'its http(s) address or, after --, its command')
    .option('--secrets', "read from standard input a command's NAME=VALUE lines, or an address's Name: value headers")
    .option('--replace', 'take the place of the server of that name')
    .action(async (name: string, target: string[], { secrets, replace }: { secrets?: true; replace?: true }) => {
      const address = target.slice(0, 1).find(isAddress);
      if (address && target.length > 1)
        throw new Refusal('An address takes no arguments. Give its headers with --secrets.');
      const definition = definitionOf(address ?? target, secrets ? await readSecrets('bellows mcp add ...') : '');
      await call('mcp.save', { name, replace, definition });
    });

  group
    .command('ls')
    .description('list the servers, and where each is on')
    .option('--json', 'print everything known of each, but no secret')
    .action(async ({ json }: { json?: boolean }) => {
      const workspace = await call('workspace.watch', {});
      if (json) return print(JSON.stringify(workspace.mcpServers, null, 2));
      const targets = workspace.mcpServers.map(({ name, definition }) => [name, targetOf(definition)] as const);
      const rows = [[OWN_SERVER, '(built in: lets an agent direct others)'] as const, ...targets];
      print(
        formatTable([['SERVER', 'ON FOR', 'TARGET'], ...rows.map(([name, to]) => [name, where(name, workspace), to])]),
      );
    });

  group
    .command('import')
    .description("copy servers from the CLIs' own configs; with no SERVER, list them")
    .argument('[SERVER...]')
    .option('--from <FILE>', 'the config to take it from, where several have that name', folderParam)
    .option('--as <NAME>', 'the name to give it')
    .action(importServers);

  group
    .command('test')
    .description('start or contact a server, and list its tools')
    .argument('<SERVER>')
    .action(async (name: string) => {
      const tools = await call('mcp.test', { name, folder: folderParam('.') });
      const rows = tools.map((tool) => [tool.name, oneLine(tool.description).slice(0, 100)]);
      print(rows.length === 0 ? 'It answers, and has no tools.' : formatTable(rows));
    });

  for (const [command, on, description] of [
    ['on', true, 'give a server to agents from their next start'],
    ['off', false, 'withhold a server, even where a wider scope has it on'],
    ['unset', null, 'leave a server to the next wider scope'],
  ] as const) {
    group
      .command(command)
      .description(description)
      .argument('<SERVER>', `its name, or ${OWN_SERVER}`)
      .addOption(new Option('--agent <NAME>', 'for one agent').conflicts(['project', 'kind']))
      .option('--project <DIR>', "for a project's agents, as MACHINE:DIR on another machine", projectParam)
      .option('--kind <KIND>', "for one CLI's agents")
      .action((name: string, scope: Scope) => call('mcp.switch', { name, on, scope }));
  }

  group
    .command('rm')
    .description('forget a server and its secrets')
    .argument('<SERVER>')
    .action((name: string) => call('mcp.remove', { name }));
}

async function serve({ agent = process.env[AGENT_VARIABLE] }: { agent?: string }): Promise<void> {
  if (!agent) {
    throw new Refusal(
      `This serves an agent for which it is on: see "bellows mcp on ${OWN_SERVER} --agent NAME" and "bellows mcp --help".`,
    );
  }
  const { serveAgent } = await import('../../mcp/server');
  process.stdin.on('end', () => process.exit(0));
  await serveAgent(agent);
}

function where(name: string, { settings, agents }: WorkspaceView): string {
  const places = settings.flatMap(({ agent, project, kind, values }) => {
    const on = parseSwitches(values['mcp.servers'] ?? '').get(name.toLowerCase());
    const place = agent ? agents[agent]?.name : [kind, project].filter(Boolean).join(' in ') || 'all agents';
    return on === undefined ? [] : `${on ? '' : 'not '}${place}`;
  });
  return places.join(', ') || '-';
}

async function importServers(names: string[], { from, as }: { from?: string; as?: string }): Promise<void> {
  const folder = folderParam('.');
  const found = (await call('mcp.find', { folder })).filter(({ file }) => from === undefined || file === from);
  if (as !== undefined && names.length !== 1) throw new Refusal('--as names one server. Import it by itself.');
  if (names.length === 0) {
    const rows = found.map(({ name, file, target, obstacle }) => [name, file, obstacle ?? target]);
    return print(
      rows.length === 0 ? "The CLIs' configs have no server." : formatTable([['SERVER', 'FILE', 'TARGET'], ...rows]),
    );
  }
  for (const { id, name, target } of names.map((name) => theOne(found, name))) {
    await call('mcp.import', { id, folder, name: as });
    print(oneLine(`${as ?? name}: ${target}`));
  }
}

function theOne(found: readonly FoundServerView[], name: string): FoundServerView {
  const [first, ...others] = found.filter((server) => server.name.toLowerCase() === name.toLowerCase());
  if (!first) throw new Refusal(`No config has a server named "${name}". Run bellows mcp import to list them.`);
  if (others.length === 0) return first;
  const files = [first, ...others].map(({ file }) => file).join(' and ');
  throw new Refusal(`"${name}" is in ${files}. Choose one with --from, or in Settings.`);
}
