/**
 * A CLI runs a leading `!` in the shell, and refuses a leading `/word` that is none of its `commands`. After a space,
 * both are a prompt. A word with a colon in it is taken for a plugin's command.
 */
export function guardStart(text: string, commands: readonly string[]): string {
  const word = /^\/(\S*)/.exec(text)?.[1];
  const isCommand = word !== undefined && (commands.includes(word) || /^([\w-]+:[\w:-]+|mcp__[\w-]+)$/.test(word));
  return /^[!/]/.test(text) && !isCommand ? ` ${text}` : text;
}
