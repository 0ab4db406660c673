/** A request that cannot be carried out. Its message is one line for the user: the cause, then the remedy. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
}

/** The system's own words for these name a call and a temporary file, so that one full disk would be many problems. */
const OF_THE_DISK: Readonly<Record<string, string>> = {
  ENOSPC: 'The disk is full. Free some space.',
  EDQUOT: 'Your disk quota is used up. Free some space.',
  EROFS: 'The disk is read-only. Make it writable.',
};

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return ('code' in error && OF_THE_DISK[String(error.code)]) || error.message.replace(/\.[\da-f-]{36}\.tmp\b/g, '');
}
