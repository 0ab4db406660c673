import { Refusal } from '../refusal';
import { splitWords } from '../settings/words';

/** Paths or globs inside a repository, apart by spaces or commas and quoted as in a shell. */
export function parseCopyPatterns(text: string): string[] {
  const patterns = splitWords(text).flatMap((word) => word.replaceAll('\\', '/').split(','));
  const outside = patterns.find((pattern) => /^([/~]|[a-z]:)|(^|\/)\.\.(\/|$)/i.test(pattern));
  if (outside) throw new Refusal(`"${outside}" is outside the repository. Give a path from its root, such as .env.`);
  return patterns.filter(Boolean);
}
