import { Refusal } from '../refusal';

/**
 * Splits a line into arguments at spaces, keeping quoted text together. Nothing is expanded, and a backslash is an
 * ordinary character, so that Windows paths survive.
 */
export function splitWords(line: string): string[] {
  const word = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
  if (line.replace(word, '').trim() !== '') throw new Refusal(`A quote is not closed in: ${line}`);
  return (line.match(word) ?? []).map((text) => text.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}
