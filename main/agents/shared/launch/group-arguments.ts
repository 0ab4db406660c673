/** An option with its values, or a positional argument. */
export interface Argument {
  /** Null for a positional argument. */
  readonly option: string | null;
  readonly value: string | undefined;
  /** As the user wrote it. */
  readonly words: readonly string[];
}

/** `first` knows one CLI's grammar, and takes an argument from the front of the words that are left. */
export function groupArguments(words: readonly string[], first: (rest: readonly string[]) => Argument): Argument[] {
  const grouped: Argument[] = [];
  for (let rest = words; rest.length > 0; ) {
    const argument = first(rest);
    grouped.push(argument);
    rest = rest.slice(argument.words.length);
  }
  return grouped;
}
