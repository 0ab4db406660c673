export interface Grammar {
  /** The options that take no value. Any other takes the next word, unless that is an option. */
  readonly switches: readonly string[];
  /** The options that pick or start a conversation. */
  readonly openers: readonly string[];
  /** The options that take every word up to the next option. */
  readonly lists?: readonly string[];
}

/** The user's arguments less those that must act only once: the openers, and a first prompt. */
export function withoutOpeners(args: readonly string[], { switches, openers, lists }: Grammar): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return args.slice(0, end).flatMap((word, index, words) => {
    const [name = ''] = word.split('=', 1);
    if (!word.startsWith('-') || openers.includes(name)) return [];
    if (lists?.includes(name)) {
      const stop = words.findIndex((later, at) => at > index && later.startsWith('-'));
      return words.slice(index, stop === -1 ? undefined : stop);
    }
    const next = words[index + 1];
    return name !== word || switches.includes(name) || next === undefined || next.startsWith('-')
      ? [word]
      : [word, next];
  });
}
