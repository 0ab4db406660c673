import { createHash, randomBytes } from 'node:crypto';
import { z } from 'zod';
import { checkName, sameName } from '../../../app/agent/names';
import { MINUTE } from '../../../app/quantities';
import { Refusal } from '../../../app/refusal';
import type { Context } from '../context';
import { Document } from '../storage/document';

/** Who holds the token that this run began with. */
const PRINTED = 'printed address';
const PAIR_WITHIN = 10 * MINUTE;

const paired = z.object({ name: z.string(), digest: z.string(), pairedAt: z.number() });
const schema = z.object({ browsers: z.array(paired).default([]) });

const newSecret = (): string => randomBytes(24).toString('hex');
/** Secrets are compared by digest, so that the time taken says nothing about them. */
const digestOf = (secret: string): string => createHash('sha256').update(secret).digest('hex');

/** Who may connect from a browser. `browsers.json` keeps no token, only its digest. */
export class Tokens {
  readonly #document: Document<z.infer<typeof schema>>;
  readonly #clock: Context['clock'];
  /** Pairing codes that wait to be used, by digest. */
  readonly #offers = new Map<string, { readonly name: string; readonly until: number }>();
  #printed = newSecret();

  constructor({ host, clock, report }: Context) {
    this.#document = new Document(host, 'browsers', schema, report);
    this.#clock = clock;
  }

  get printed(): string {
    return this.#printed;
  }

  get holders(): { readonly name: string; readonly digest: string; readonly pairedAt: number | null }[] {
    return [{ name: PRINTED, digest: digestOf(this.#printed), pairedAt: null }, ...this.#document.value.browsers];
  }

  holderOf(token: string): string | null {
    const offered = digestOf(token);
    return this.holders.find(({ digest }) => digest === offered)?.name ?? null;
  }

  /** A code that `redeem` takes once. A link that is seen or kept afterwards is then worth nothing. */
  offer(typed: string): string {
    const name = checkName(typed, []);
    if (this.#named(name)) throw new Refusal(`"${name}" is already paired. Revoke it, or choose another name.`);
    this.#withdraw(name);
    const code = newSecret();
    this.#offers.set(digestOf(code), { name, until: this.#clock.now() + PAIR_WITHIN });
    return code;
  }

  redeem(code: string): string | null {
    const offer = this.#offers.get(digestOf(code));
    const pairedAt = this.#clock.now();
    if (!offer || pairedAt > offer.until) return null;
    const token = newSecret();
    const browser = { name: offer.name, digest: digestOf(token), pairedAt };
    this.#document.update(({ browsers }) => ({ browsers: [...browsers, browser] }));
    this.#withdraw(offer.name);
    return token;
  }

  /** Returns the name as it is kept. */
  revoke(typed: string): string {
    const name = this.#named(typed);
    const offered = this.#withdraw(typed);
    if (!name && !offered) throw new Refusal(`No browser is paired as "${typed}". See bellows browser ls.`);
    if (name === PRINTED) this.#printed = newSecret();
    this.#document.update(({ browsers }) => ({ browsers: browsers.filter((each) => each.name !== name) }));
    return name ?? typed;
  }

  #named(typed: string): string | undefined {
    return this.holders.find(({ name }) => sameName(name, typed))?.name;
  }

  #withdraw(name: string): boolean {
    const [digest] = [...this.#offers].find(([, offer]) => sameName(offer.name, name)) ?? [];
    return digest !== undefined && this.#offers.delete(digest);
  }
}
