import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** One start's claim on a data folder: a file, named by its number, that holds the address of its socket. */
export interface Claim {
  readonly number: number;
  readonly address: string;
}

export function lockFolder(home: string): string {
  return join(home, 'lock');
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException).code ?? '');
}

/** The claim that counts. The newest is never removed, so numbers only rise. */
export function newestClaim(home: string): Claim | null {
  const folder = lockFolder(home);
  const names = unlessMissing(() => readdirSync(folder)) ?? [];
  const number = Math.max(0, ...names.filter((name) => /^[1-9]\d{0,14}$/.test(name)).map(Number));
  if (number === 0) return null;
  const address = unlessMissing(() => readFileSync(join(folder, String(number)), 'utf8'));
  // A claim vanishes only when a newer one has replaced it.
  return address === null ? newestClaim(home) : { number, address };
}

function unlessMissing<Value>(read: () => Value): Value | null {
  try {
    return read();
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return null;
    throw error;
  }
}
