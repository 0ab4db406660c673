import { join } from 'node:path';
import { z } from 'zod';
import { peek } from '../storage/peek';
import { storedText } from '../storage/stored-file';

const account = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.string(),
  /** The machine that its folder is on. Null for this computer. */
  machine: z.string().nullable().default(null),
  /** Its config folder. */
  folder: z.string(),
  /** Bellows `made` the folder, the user `named` it, or it was `found` in an agent's own variables. */
  origin: z.enum(['made', 'named', 'found']),
  preset: z.string().nullable(),
  /** The names of its variables, whose values are in the secret store. */
  variables: z.array(z.string()),
});
export type StoredAccount = Readonly<z.infer<typeof account>>;

export const ACCOUNTS_DOCUMENT = 'accounts';
export const accountsSchema = z.object({ accounts: z.array(account).default([]) });

/** The accounts beyond each CLI's default one. Needs no engine, and changes nothing. */
export function storedAccounts(home: string): StoredAccount[] {
  const path = join(home, `${ACCOUNTS_DOCUMENT}.json`);
  return peek(path, storedText(path), accountsSchema).accounts;
}
