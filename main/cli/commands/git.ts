import { type Command, Option } from 'commander';
import { sameName } from '../../../app/agent/names';
import { describeCounts, describeFile, describeKept, LOSSES, listed } from '../../../app/git/wording';
import type { DiffScope, MergeOutcome } from '../../../app/protocol/git';
import type { AgentView } from '../../../app/protocol/views';
import { Refusal } from '../../../app/refusal';
import { call } from '../engine-calls';
import { formatTable, oneLine, print } from '../output';

interface ScopeOptions {
  turn?: boolean;
  uncommitted?: boolean;
}

export function addGit(program: Command): void {
  const git = program.command('git').description("see, review, commit and merge an agent's changes");
  const ofAgent = (name: string, description: string): Command =>
    git.command(name).description(description).argument('<NAME>');
  const scoped = (name: string, description: string): Command =>
    ofAgent(name, description)
      .addOption(new Option('--turn', 'only those of its last turn').conflicts('uncommitted'))
      .option('--uncommitted', 'only those that are not committed');

  git
    .command('ls')
    .description('list the worktrees, those of archived agents included')
    .action(async () => {
      // A worktree may have been edited from outside. One that cannot be read shows that in its row.
      const live = (await call('agents.list', {})).filter(({ worktree, disconnected }) => worktree && !disconnected);
      await Promise.allSettled(live.map(({ id }) => call('git.changes', { agent: id })));
      const { agents } = await call('workspace.watch', {});
      const rows = Object.values(agents).flatMap((agent) => worktreeRow(agent, agents));
      if (rows.length === 0) return print('No worktrees. Start an agent in one with "bellows new KIND --worktree".');
      print(formatTable([['NAME', 'BRANCH', 'BASE', 'CHANGES', 'SAME FILES AS', 'FOLDER'], ...rows]));
    });

  scoped('changes', 'list the files that an agent has changed')
    .option('--json', 'print everything known of each')
    .action(async (agent: string, options: ScopeOptions & { json?: boolean }) => {
      const changes = await call('git.changes', { agent, scope: scopeOf(options) });
      if (options.json) return print(JSON.stringify(changes, null, 2));
      print(
        changes.files === 0
          ? 'No changes.'
          : `${formatTable(changes.list.map(describeFile))}\n${describeCounts(changes)}`,
      );
    });

  scoped('diff', 'print its changes as a patch').action(async (agent: string, options: ScopeOptions) => {
    const patch = await call('git.patch', { agent, scope: scopeOf(options) });
    // A file may hold escapes, which a terminal would obey.
    process.stdout.write(process.stdout.isTTY ? patch.replace(/[^\P{Cc}\t\n]/gu, '') : patch);
  });

  ofAgent('comment', 'queue a comment on one line')
    .argument('<FILE:LINE>')
    .argument('<TEXT>')
    .allowUnknownOption()
    .action((agent: string, place: string, text: string) => {
      const [, path, line] = /^(.+):([1-9]\d*)$/s.exec(place) ?? [];
      if (!path) throw new Refusal(`"${place}" names no line. Write it as src/app.ts:12.`);
      return call('git.comment', { agent, comments: [{ path, line: Number(line), text }] });
    });

  scoped('review', "have another agent review its changes and send it the findings; prints the reviewer's name")
    .argument('[INSTRUCTIONS]', 'what to look for')
    .addOption(new Option('--by <NAME>', 'an agent that is already there').conflicts('new'))
    .option('--new <KIND>', 'start an agent of this CLI')
    .action(
      async (
        agent: string,
        instructions: string | undefined,
        options: ScopeOptions & { by?: string; new?: string },
      ) => {
        const by = options.by ? { agent: options.by } : options.new && { kind: options.new };
        if (!by) throw new Refusal('Say who reviews, with --by NAME or --new KIND.');
        print((await call('git.review', { agent, by, instructions, scope: scopeOf(options) })).name);
      },
    );

  ofAgent('commit', 'commit every change, untracked files included')
    .requiredOption('-m, --message <TEXT>', 'the commit message')
    .action(async (agent: string, { message }: { message: string }) =>
      print((await call('git.commit', { agent, message })) ?? 'Nothing to commit.'),
    );

  for (const [verb, description] of [
    ['update', 'merge the base branch into its branch'],
    ['merge', 'merge its branch into the base branch'],
  ] as const) {
    ofAgent(verb, description)
      .option('--hand-over', 'on a conflict, ask the agent to resolve it')
      .action(async (agent: string, { handOver }: { handOver?: boolean }) =>
        conclude(agent, await call(`git.${verb}`, { agent }), handOver),
      );
  }

  ofAgent('push', 'push its branch').action(async (agent: string) => {
    const { branch, remote } = await call('git.push', { agent });
    print(oneLine(`Pushed ${branch} to ${remote}.`));
  });

  ofAgent('pr', 'push its branch, open a pull request with gh, and print the address')
    .option('--title <TEXT>', 'default: from the commits')
    .option('--body <TEXT>', 'its description')
    .option('--draft', 'mark it as a draft')
    .action(async (agent: string, options: { title?: string; body?: string; draft?: boolean }) =>
      print(oneLine(await call('git.pullRequest', { agent, ...options }))),
    );

  ofAgent('remove', 'stop and archive an agent, and remove its worktree; the branch is kept')
    .option('--force', 'even if files would be lost')
    .action(async (agent: string, { force }: { force?: boolean }) => {
      const removal = await call('git.removal', { agent });
      const { lost } = removal;
      if (lost.length > 0) print(formatTable(lost.map(({ path, why }) => [path, LOSSES[why]])));
      if (lost.length > 0 && !force)
        throw new Refusal('Removing the worktree would lose the files listed. Commit what matters, or add --force.');
      await call('git.remove', { agent, lose: lost.map(({ path }) => path) });
      print(oneLine(`Removed. ${describeKept(removal)}`));
    });
}

function scopeOf({ turn, uncommitted }: ScopeOptions): DiffScope {
  return turn ? 'turn' : uncommitted ? 'uncommitted' : 'base';
}

function worktreeRow(
  { id, name, archived, worktree }: AgentView,
  all: Readonly<Record<string, AgentView>>,
): string[][] {
  if (!worktree) return [];
  const { branch, base, folder, overlaps, problem } = worktree;
  const others = overlaps.flatMap(({ agent }) => all[agent]?.name ?? []).join(', ');
  // A name is given out again once its agent is archived, and then leads to the newer one.
  const reused = Object.values(all).some((other) => other.id !== id && sameName(other.name, name));
  if (archived)
    return [[reused ? `${id} (archived, was ${name})` : `${name} (archived)`, branch, base, '-', '-', folder]];
  return [[name, branch, base, problem ? 'unknown' : describeCounts(worktree), others || '-', folder]];
}

async function conclude(agent: string, outcome: MergeOutcome, handOver = false): Promise<void> {
  if (outcome.kind !== 'conflict') return print(outcome.kind === 'merged' ? 'Merged.' : 'Already up to date.');
  if (handOver) await call('git.handOver', { agent, paths: outcome.paths });
  const remedy = handOver ? `${agent} has been asked to resolve it.` : `Add --hand-over to have ${agent} resolve it.`;
  throw new Refusal(`The branches conflict in ${listed(outcome.paths)}, so nothing was changed. ${remedy}`);
}
