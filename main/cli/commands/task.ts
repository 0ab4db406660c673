import type { Command } from 'commander';
import { TASK_COLUMNS, taskRow } from '../../../app/orchestration/task-wording';
import { call, folderParam } from '../engine-calls';
import { textParam } from '../input';
import { formatTable, oneLine, print } from '../output';
import { folderOn } from './machine';

interface AddOptions {
  cwd?: string;
  budget?: string;
  account?: string;
  machine?: string;
}

export function addTask(program: Command): void {
  const group = program.command('task').description('run tasks from a queue, or race CLIs, each in its own worktree');

  group
    .command('add')
    .description("add a task to its project's queue, or race several CLIs on it now; prints each task's number")
    .argument('<KIND>', 'or several, as in claude,codex')
    .argument('<TEXT>', 'what to do, or - to read it from standard input')
    .option('--cwd <D>', 'a folder in the repository (default: this one)')
    .option('--budget <SIZE>', "a cap for each agent, in tokens, or in dollars as '$5' (default: tasks.budget)")
    .option('--account <A>', 'the account that it uses')
    .option('--machine <M>', 'the machine that has the repository, and runs it')
    .action(async (kinds: string, text: string, { cwd = '.', ...options }: AddOptions) => {
      const task = {
        ...options,
        cwd: options.machine ? await folderOn(options.machine, cwd) : folderParam(cwd),
        prompt: await textParam(text),
      };
      const added = await call('tasks.add', { ...task, kinds: kinds.split(/[,\s]+/).filter(Boolean) });
      print(added.map(({ number }) => number).join('\n'));
    });

  group
    .command('ls')
    .description('list the tasks, with the changes and cost of each')
    .option('--json', 'print each task with its agent')
    .action(async ({ json }: { json?: boolean }) => {
      const { tasks, agents } = await call('workspace.watch', {});
      if (json)
        return print(
          JSON.stringify(
            tasks.map((task) => ({ ...task, agent: agents[task.id] ?? null })),
            null,
            2,
          ),
        );
      if (tasks.length === 0) return print('No tasks. Add one with "bellows task add KIND TEXT".');
      const rows = tasks.map((task) => {
        const agent = agents[task.id];
        return [...taskRow(task, agent), agent?.name ?? '', task.detail ?? agent?.detail ?? ''];
      });
      print(formatTable([[...TASK_COLUMNS, 'Agent', 'Detail'].map((head) => head.toUpperCase()), ...rows]));
    });

  const ofTask = (name: string, description: string): Command =>
    group.command(name).description(description).argument('<NUMBER>', "the task's", Number);
  ofTask('next', 'put a task that waits, or that could not start, at the front').action((task: number) =>
    call('tasks.next', { task }),
  );
  ofTask('rm', 'take a task off the list; its agent and worktree stay').action((task: number) =>
    call('tasks.remove', { task }),
  );
  ofTask('keep', 'end a race: the other agents are archived, and their worktrees stay').action(async (task: number) => {
    for (const name of await call('tasks.keep', { task })) print(`Archived ${oneLine(name)}.`);
  });
}
