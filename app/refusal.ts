/** A request that cannot be carried out. Its message is one line for the user: the cause, then the remedy. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
