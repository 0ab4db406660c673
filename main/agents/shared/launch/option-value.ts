/** What follows the last of these options, as `--name value` or `--name=value`. Empty for one with no value. */
export function optionValue(args: readonly string[], ...names: string[]): string | undefined {
  const words = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  const index = words.findLastIndex((word) => names.includes(word.replace(/=.*/s, '')));
  if (index === -1) return undefined;
  const next = words[index + 1] ?? '';
  return /=(.*)/s.exec(words[index] ?? '')?.[1] ?? (next.startsWith('-') ? '' : next);
}
