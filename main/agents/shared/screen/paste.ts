/** Wraps text as a terminal does when the user pastes it, so that a CLI takes none of it for a key. */
export function paste(text: string): string {
  return `\x1b[200~${text}\x1b[201~`;
}

/** The space closes the popup of a trailing `/command` or `@file`, and keeps a backslash from making a new line. */
export function pasteAndEnter(text: string): string {
  return `${paste(`${text} `)}\r`;
}

export function enterCompact(instructions: string): string {
  return pasteAndEnter(`/compact ${instructions.replace(/\s+/g, ' ')}`.trim());
}
