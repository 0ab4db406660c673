import { type Argument, groupArguments } from '../shared/launch/group-arguments';

export interface CommandLine {
  readonly subcommand: string | null;
  /** Each option goes by its long name. */
  readonly args: readonly Argument[];
  /** `--` and the positional arguments after it. */
  readonly tail: readonly string[];
}

const LONG_NAMES: Readonly<Record<string, string>> = {
  '-a': '--ask-for-approval',
  '-c': '--config',
  '-C': '--cd',
  '-i': '--image',
  '-m': '--model',
  '-p': '--profile',
  '-s': '--sandbox',
};

const TAKES_VALUE = new Set([
  ...Object.values(LONG_NAMES),
  ...'--add-dir --disable --enable --env --local-provider --remote --remote-auth-token-env'.split(' '),
]);

const SUBCOMMANDS = new Set(
  `agents app-server archive completion debug delete doctor e exec exec-server features fork help login logout mcp
  migrate-nfs-db migrate-rollouts plugin queue remote-control resume review sandbox unarchive update`.split(/\s+/),
);

/** Options that pick a conversation, or belong to its first prompt. */
const ACTS_ONCE = new Set(['--all', '--image', '--include-non-interactive', '--last', '--worktree']);

export function parseArguments(words: readonly string[]): CommandLine {
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  const args = groupArguments(words.slice(0, end), firstArgument);
  const first = args.find((argument) => argument.option === null);
  const subcommand = first?.value !== undefined && SUBCOMMANDS.has(first.value) ? first.value : null;
  return { subcommand, args: subcommand ? args.filter((other) => other !== first) : args, tail: words.slice(end) };
}

function firstArgument([word = '', ...rest]: readonly string[]): Argument {
  const [, name, attached] = /^(--[^=]+|-[^-])(?:=?(.+))?$/s.exec(word) ?? [];
  if (name === undefined) return { option: null, value: word, words: [word] };
  const option = LONG_NAMES[name] ?? name;
  if (attached !== undefined || !TAKES_VALUE.has(option)) return { option, value: attached, words: [word] };
  const nextOption = rest.findIndex((other) => other.startsWith('-'));
  const count = option !== '--image' ? 1 : nextOption === -1 ? rest.length : nextOption;
  return { option, value: rest[0], words: [word, ...rest.slice(0, count)] };
}

export function hasOption({ args }: CommandLine, option: string): boolean {
  return args.some((argument) => argument.option === option);
}

export function lastValue({ args }: CommandLine, option: string): string | undefined {
  return args.findLast((argument) => argument.option === option)?.value;
}

/** Whether this opens Codex's own interface on a conversation that it runs itself. */
export function opensLocalConversation(line: CommandLine): boolean {
  const opens = line.subcommand === null || line.subcommand === 'resume' || line.subcommand === 'fork';
  return opens && !hasOption(line, '--remote') && !hasOption(line, '--cloud');
}

/** The same options, without whatever picks or starts a conversation; then resuming `id`, if there is one. */
export function relaunched({ args }: CommandLine, id: string | null): CommandLine {
  const kept = args.filter(({ option }) => option !== null && !ACTS_ONCE.has(option));
  if (id === null) return { subcommand: null, args: kept, tail: [] };
  return { subcommand: 'resume', args: [{ option: null, value: id, words: [id] }, ...kept], tail: [] };
}

/** Every option goes after the subcommand, where Codex accepts them all; `added` comes last, and so wins. */
export function formatArguments({ subcommand, args, tail }: CommandLine, added: readonly string[]): string[] {
  return [...(subcommand ? [subcommand] : []), ...args.flatMap(({ words }) => words), ...added, ...tail];
}

/** Sets one config key for one launch. `value` is TOML. */
export function override(key: string, value: string | number): string[] {
  return ['-c', `${key}=${value}`];
}
