import { Refusal } from '../refusal';
import { splitWords } from '../settings/words';

/** Paths or globs inside a repository, quoted as in a shell. A comma after one is dropped. */
export function parseCopyPatterns(text: string): string[] {
  const patterns = splitWords(text).map((word) => word.replace(/,$/, '').replaceAll('\\', '/'));
  const outside = patterns.find((pattern) => /^([/~]|[a-z]:)|(^|\/)\.\.(\/|$)/i.test(pattern));
  if (outside) throw new Refusal(`"${outside}" is outside the repository. Give a path from its root, such as .env.`);
  return patterns.filter(Boolean);
}
