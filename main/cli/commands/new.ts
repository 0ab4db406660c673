import { type Command, Option } from 'commander';
import { type BackendName, backendNames } from '../../../app/protocol/views';
import { Refusal } from '../../../app/refusal';
import { call, folderParam } from '../engine-calls';
import { print } from '../output';
import { callAsking } from '../ssh-questions';
import { folderOn } from './machine';

type Variables = Record<string, string>;

interface Options {
  name?: string;
  cwd?: string;
  backend?: BackendName;
  env?: Variables;
  prompt?: string;
  resume?: string;
  budget?: string;
  account?: string;
  machine?: string;
  worktree?: boolean;
  branch?: string;
  base?: string;
  mcp?: string[];
}

export function addNew(program: Command): void {
  program
    .command('new')
    .description('start an agent, and print its name')
    .usage('KIND [options] [-- ARGUMENTS FOR THE CLI]')
    .argument('<KIND>', 'the command of a CLI that "bellows doctor" lists, shell, or openai for the built-in chat')
    .argument('[ARGUMENTS...]', 'for the CLI; for shell, the command to run')
    .option('--name <N>', 'its name')
    .option('--cwd <D>', 'the folder that it works in (default: this one)')
    .addOption(new Option('--backend <B>', 'what holds its terminal').choices(backendNames))
    .option('--env <K=V>', 'a variable for this agent; may be repeated', addVariable)
    .option('--prompt <TEXT>', 'its first message')
    .option('--budget <SIZE>', "a cap on its spend, in tokens, or in dollars as '$5'")
    .option('--account <A>', 'the account that it uses')
    .option('--mcp <SERVERS>', 'MCP servers to turn on for it, as in bellows,github', (names) => names.split(','))
    .option('--machine <M>', 'the machine that it runs on; over SSH or in an existing container, --cwd is there')
    .option('--resume <ID>', 'the conversation to continue')
    .option('--worktree', 'give it a branch and a git worktree of its own')
    .option('--branch <B>', "the worktree's new branch (default: bellows/NAME)")
    .option('--base <B>', 'the branch that the worktree starts from and merges into (default: the one checked out)')
    .action(async (kind: string, args: string[], { cwd = '.', ...options }: Options) => {
      const { machine } = options;
      const params = { ...options, kind, args, cwd: machine ? await folderOn(machine, cwd) : folderParam(cwd) };
      print((await (machine ? callAsking(machine, 'agents.create', params) : call('agents.create', params))).name);
    });
}

function addVariable(text: string, variables: Variables = {}): Variables {
  const at = text.indexOf('=');
  // The text may be a key pasted without its name, so it is not repeated.
  if (at < 1) throw new Refusal('--env needs a name and a value. Write it as --env NAME=VALUE.');
  return { ...variables, [text.slice(0, at)]: text.slice(at + 1) };
}
