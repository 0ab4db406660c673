import { readFileSync, renameSync } from 'node:fs';
import { basename } from 'node:path';
import type { ZodType } from 'zod';
import { messageOf, Refusal } from '../../../app/refusal';
import { nullIfMissing } from '../../machines/missing';

/** The version of every stored format. */
export const FORMAT_VERSION = 1;

/** Tells the user about something that went wrong outside any call. */
export type Report = (problem: string) => void;

export type Parse = typeof JSON.parse;

/** Without any byte-order mark. Null for a missing file. */
export function storedText(path: string): string | null {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    return nullIfMissing(error as NodeJS.ErrnoException);
  }
}

/**
 * Reads a JSON file that Bellows stores. A missing file gives null. So does a damaged one, which is renamed and
 * reported, so that nothing overwrites it. One from a newer Bellows is refused and left alone.
 */
export function readStored<T>(path: string, schema: ZodType<T>, report: Report, parse: Parse = JSON.parse): T | null {
  const text = storedText(path);
  if (text === null) return null;

  let damage: string;
  try {
    const data: { version?: unknown } | null = parse(text);
    if (Number(data?.version) > FORMAT_VERSION) {
      throw new Refusal(`${path} was written by a newer Bellows. Upgrade Bellows, or use another BELLOWS_HOME.`);
    }
    const parsed = schema.safeParse(data);
    if (parsed.success) return parsed.data;
    const [issue] = parsed.error.issues;
    damage = [issue?.path.join('.'), issue?.message].filter(Boolean).join(': ');
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // The parser quotes the text around the fault, which may be a secret.
    damage = `not valid JSON${/ at (position \d+|\d+:\d+)/.exec(messageOf(error))?.[0] ?? ''}`;
  }

  const aside = `${path}.damaged-${new Date().toISOString().replace(/\D/g, '')}`;
  renameSync(path, aside);
  report(`${basename(path)} was damaged (${damage}). It is kept as ${aside}, and Bellows went on without it.`);
  return null;
}
