/** One report of the Program Status Protocol, OSC 7501. */
export interface ProgramStatus {
  readonly state: string;
  /** Why it is blocked: `permission`, `question` or `auth`. */
  readonly kind: string | undefined;
  /** Set on reports about a background task. */
  readonly id: string | undefined;
  readonly message: string | undefined;
}

export function parseProgramStatus(text: string): ProgramStatus | null {
  const fields = new Map(text.split(':').map((field) => field.split(/=(.*)/s, 2) as [string, string | undefined]));
  const state = fields.get('state');
  if (state === undefined) return null;
  const encoded = fields.get('msg');
  const message = encoded && Buffer.from(encoded, 'base64').toString();
  return { state, kind: fields.get('kind'), id: fields.get('id'), message };
}
