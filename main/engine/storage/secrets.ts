import { z } from 'zod';
import { Refusal } from '../../../app/refusal';
import type { Environment } from '../../machines/machine';
import type { Cipher, Host } from '../host';
import { Document, withEntry } from './document';
import type { Report } from './stored-file';

const schema = z.object({
  secrets: z
    .record(
      z.string(),
      z.union([z.object({ encrypted: z.base64() }), z.object({ plain: z.record(z.string(), z.string()) })]),
    )
    .default({}),
});

/** `secrets.json`: sets of variables, by owner. It is owner-only, and encrypted where the host has a keychain. */
export class Secrets {
  readonly #document: Document<z.infer<typeof schema>>;
  readonly #cipher: Cipher | undefined;

  constructor(host: Host, report: Report) {
    this.#document = new Document(host, 'secrets', schema, report);
    this.#cipher = host.cipher;
  }

  has(owner: string): boolean {
    return Object.hasOwn(this.#document.value.secrets, owner);
  }

  get(owner: string): Environment {
    const stored = this.#document.value.secrets[owner];
    if (!stored) return {};
    if ('plain' in stored) return stored.plain;
    if (!this.#cipher) {
      throw new Refusal("Its variables are locked with the system's keychain. Start it from the desktop app.");
    }
    return JSON.parse(this.#cipher.decrypt(Buffer.from(stored.encrypted, 'base64')));
  }

  set(owner: string, env: Environment): void {
    const encrypted = this.#cipher?.encrypt(JSON.stringify(env)).toString('base64');
    const stored = Object.keys(env).length === 0 ? null : encrypted ? { encrypted } : { plain: env };
    this.#document.update(({ secrets }) => ({ secrets: withEntry(secrets, owner, stored) }));
  }
}
