/** Wraps text as a terminal does when the user pastes it, so that a CLI takes none of it for a key. */
export function paste(text: string): string {
  return `\x1b[200~${text}\x1b[201~`;
}
