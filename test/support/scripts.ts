/** What a `shell` agent needs to run this text. */
export const script = (text: string) => ({ args: ['sh', '-c', text] });

/** Prints a line and waits until the terminal has read it, which tmux may not do for a program that has ended. */
export const sayLast = (line: string) => `stty -icanon -echo; printf '${line}\\n\\033[5n'; head -c 4 >/dev/null`;
