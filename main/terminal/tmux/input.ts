import { quote } from './syntax';

/** tmux's parser runs out of stack on several thousand arguments. */
const KEYS_PER_COMMAND = 500;
/** Text this long goes through a paste buffer, which is hundreds of times quicker than keys. Newer versions alter control characters in one. */
const LONG_TEXT = /([^\x00-\x08\x0b\x0c\x0e-\x1f\x7f]{200,})/;

/** The commands that write `data` to a pane's program, byte for byte. */
export function inputCommands(pane: string, data: string): string[] {
  return data.split(LONG_TEXT).flatMap((part, index) => {
    if (index % 2 === 1) {
      // Before 3.4, a paste into a dead pane crashes the server.
      const paste = `if-shell -F -t ${pane} "#{pane_dead}" "delete-buffer -b input" "paste-buffer -dr -b input -t ${pane}"`;
      return [`set-buffer -b input -- ${quote(part)}`, paste];
    }
    const keys =
      Buffer.from(part)
        .toString('hex')
        .match(new RegExp(`(..){1,${KEYS_PER_COMMAND}}`, 'g')) ?? [];
    return keys.map((hex) => `send-keys -H -t ${pane}${hex.replace(/../g, ' $&')}`);
  });
}

/** The answers to terminal queries that tmux gives by itself, and from which version. */
const OWN_ANSWERS: readonly (readonly [number, RegExp])[] = [
  [0, /^\x1b\[([?>][\d;]*c|0n|\d+;\d+R)$/],
  [3.3, /^\x1b\]1[01];/],
  [3.6, /^\x1b(\[\?(12|1004|1006|2004);\d\$y$|P[01]\$r)/],
];

export function tmuxAnswers(version: number, answer: string): boolean {
  return OWN_ANSWERS.some(([since, pattern]) => version >= since && pattern.test(answer));
}
