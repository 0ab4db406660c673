import { type Command, Option } from 'commander';
import { type AgentState, agentStates } from '../../../app/protocol/views';
import { parseDuration } from '../../../app/quantities';
import { Refusal } from '../../../app/refusal';
import { call } from '../engine-calls';
import { textParam } from '../input';
import { formatTable, oneLine, print } from '../output';

interface CompactOptions {
  carryOver?: boolean;
  to?: string;
  account?: string;
  interrupt?: boolean;
}

/** The commands with which a script talks to one agent. A TEXT may start with a dash. */
export function addTalk(program: Command): void {
  program
    .command('send')
    .description('queue a message; it is delivered when that is safe')
    .argument('<NAME>')
    .argument('<TEXT>', 'the message, or - to read it from standard input')
    .allowUnknownOption()
    .action(async (agent: string, text: string) => {
      await call('messages.send', { agent, text: await textParam(text) });
    });

  program
    .command('queue')
    .description("list an agent's waiting messages, or deal with the first")
    .argument('<NAME>')
    .addOption(new Option('--discard', 'drop the first').conflicts('resend'))
    .option('--resend', 'send the first again, if the CLI never confirmed it')
    .action(async (name: string, { discard, resend }: { discard?: boolean; resend?: boolean }) => {
      const { id: agent, queue, queueWaits } = await call('agents.get', { agent: name });
      const id = queue[0]?.id;
      if (!discard && !resend) {
        const rows = queue.map(({ status, text }) => [status, oneLine(text).slice(0, 100)]);
        return print(rows.length === 0 ? 'No message is waiting.' : `${formatTable(rows)}\n${queueWaits ?? ''}`.trim());
      }
      if (id === undefined) throw new Refusal(`No message is waiting for ${name}.`);
      await call(discard ? 'messages.withdraw' : 'messages.resend', { agent, id });
    });

  program
    .command('keys')
    .description('give raw input, exactly as if you had typed it')
    .argument('<NAME>')
    .argument('<TEXT>', "sent as it is; in bash, $'\\r' is Enter and $'\\e' is Esc")
    .allowUnknownOption()
    .action((agent: string, data: string) => call('terminal.input', { agent, data }));

  program
    .command('screen')
    .description('print the visible screen as text')
    .argument('<NAME>')
    .action(async (agent: string) => print((await call('terminal.text', { agent })).trimEnd()));

  program
    .command('wait')
    .description('wait for a state; fails, naming the state, if the agent cannot get there')
    .argument('<NAME>')
    .addOption(
      new Option('--state <S>', 'idle means that its queue is answered too').choices(agentStates).default('idle'),
    )
    .option('--timeout <DURATION>', 'give up after this long', parseDuration)
    .action(async (agent: string, options: { state: AgentState; timeout?: number }) => {
      await call('agents.wait', { agent, ...options });
    });

  program
    .command('compact')
    .description('compact the context as soon as that is safe')
    .argument('<NAME>')
    .argument('[INSTRUCTIONS]', 'what the summary should keep')
    .option('--carry-over', 'move to a new conversation with a summary of this one; no model is asked')
    .option('--to <KIND>', 'carry over to another CLI')
    .option('--account <A>', 'carry over to another account')
    .option('--interrupt', 'carry over now, even in the middle of a turn')
    .action((agent: string, instructions: string | undefined, { carryOver, ...target }: CompactOptions) => {
      if (carryOver) return call('carryOver.request', { agent, instructions, ...target });
      const [option] = Object.keys(target);
      if (option) throw new Refusal(`--${option} is for a carry-over. Add --carry-over.`);
      return call('compaction.request', { agent, instructions });
    });

  program
    .command('away')
    .description('compact now every agent that would be compacted later for being idle, and print their names')
    .action(async () => print((await call('compaction.stepAway', {})).join('\n') || 'No agent needs compacting.'));
}
