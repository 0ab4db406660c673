import { type Command, Option } from 'commander';
import { describeRelay } from '../../../app/orchestration/relay';
import { call } from '../engine-calls';
import { textParam } from '../input';
import { oneLine, print } from '../output';

interface RelayOptions {
  rounds: number;
  back?: boolean;
  note?: string;
  now?: boolean;
}

/** The commands that join several agents. */
export function addOrchestrate(program: Command): void {
  program
    .command('broadcast')
    .description('queue one message for several agents, or for none if one cannot be sent it')
    .argument('<TEXT>', 'the message, or - to read it from standard input')
    .argument('<NAME...>')
    .action(async (text: string, agents: string[]) => {
      await call('messages.broadcast', { agents, text: await textParam(text) });
    });

  const relay = program.command('relay').description("pass an agent's reply to another each time that it finishes");
  relay
    .command('add')
    .description('start a relay, in place of any that FROM has')
    .argument('<FROM>')
    .argument('<TO>')
    .addOption(new Option('--rounds <N>', 'how many times').argParser(Number).default(1))
    .option('--back', "in each round, TO's answer also goes back to FROM")
    .option('--note <TEXT>', "goes ahead of each of FROM's replies")
    .option('--now', "begin with FROM's last reply")
    .action((from: string, to: string, options: RelayOptions) => call('relays.add', { from, to, ...options }));
  relay
    .command('ls')
    .description('list the relays')
    .option('--json', 'print everything known of each')
    .action(async ({ json }: { json?: boolean }) => {
      const { relays, agents } = await call('workspace.watch', {});
      const lines = relays.map((each) => oneLine(describeRelay(each, (id) => agents[id]?.name ?? id)));
      print(json ? JSON.stringify(relays, null, 2) : lines.join('\n') || 'No relays.');
    });
  relay
    .command('rm')
    .description('end every relay that an agent takes part in')
    .argument('<NAME>')
    .action((agent: string) => call('relays.remove', { agent }));
}
