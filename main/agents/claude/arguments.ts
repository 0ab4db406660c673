import type { LaunchRequest } from '../adapter';
import { type Argument, groupArguments } from '../shared/launch/group-arguments';

const set = (names: string): ReadonlySet<string> => new Set(names.trim().split(/\s+/));

const SWITCHES = set(`
  --allow-account-switch --allow-dangerously-skip-permissions --ax-screen-reader --background --bare --bg --brief
  --chrome -c --continue --dangerously-skip-permissions --desktop --disable-slash-commands
  --exclude-dynamic-system-prompt-sections --fork-session --forward-subagent-text -h --help --ide
  --include-hook-events --include-partial-messages --no-chrome --no-session-persistence -p --print
  --replay-user-messages --restricted --safe-mode --strict-mcp-config --tmux --verbose -v --version`);
/** These take every word up to the next option. */
const LISTS = set(`
  --add-dir --allowedTools --allowed-tools --betas --channels --disallowedTools --disallowed-tools --file
  --mcp-config --tools`);
/** These take the next word even if it starts with a dash. Any option not listed takes one that does not. */
const FREE_TEXT = set('--append-system-prompt --system-prompt -n --name');
/** These pick or start a conversation. */
const OPENERS = set('-c --continue -r --resume --session-id --fork-session --from-pr --teleport');

const isOption = (word: string): boolean => word.length > 1 && word.startsWith('-');

/** Groups words as the CLI's own parser does. */
export function parseArguments(args: readonly string[]): Argument[] {
  return groupArguments(args, firstArgument);
}

function firstArgument([word = '', ...rest]: readonly string[]): Argument {
  if (word === '--') return { option: null, value: rest[0], words: [word, ...rest] };
  if (!isOption(word)) return { option: null, value: word, words: [word] };
  const [, option, attached] = /^(--[^=]+)=(.*)$/s.exec(word) ?? /^(-[rnwd])(.+)$/s.exec(word) ?? [];
  if (option) return { option, value: attached, words: [word] };
  const values = rest.slice(0, valueCount(word, rest));
  return { option: word, value: values[0], words: [word, ...values] };
}

function valueCount(option: string, rest: readonly string[]): number {
  if (SWITCHES.has(option)) return 0;
  if (FREE_TEXT.has(option)) return 1;
  const nextOption = rest.findIndex(isOption);
  const available = nextOption === -1 ? rest.length : nextOption;
  return LISTS.has(option) ? available : Math.min(1, available);
}

/** The last use of an option, which is the one that counts. */
export function findOption(args: readonly string[], option: string): Argument | undefined {
  return parseArguments(args).findLast((argument) => argument.option === option);
}

/** The user's arguments for one launch, less `--settings`, which is merged into ours. */
export function passedArguments({
  args,
  relaunch,
  resume,
}: Pick<LaunchRequest, 'args' | 'relaunch' | 'resume'>): string[] {
  const isSpent = ({ option, value }: Argument): boolean => {
    if (option === null || OPENERS.has(option)) return relaunch || resume !== null;
    // With no name this makes another worktree each time, and a resumed conversation returns to its own.
    return (option === '-w' || option === '--worktree') && value === undefined && resume !== null;
  };
  return parseArguments(args)
    .filter((argument) => argument.option !== '--settings' && !isSpent(argument))
    .flatMap((argument) => argument.words);
}
