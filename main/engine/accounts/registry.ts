import { sameName } from '../../../app/agent/names';
import { DEFAULT_ACCOUNT } from '../../../app/protocol/views';
import { Refusal } from '../../../app/refusal';
import { adapters } from '../../agents/registry';
import type { Host } from '../host';
import { Document } from '../storage/document';
import type { Report } from '../storage/stored-file';
import { ACCOUNTS_DOCUMENT, accountsSchema, type StoredAccount } from './stored';

/** The login that a CLI uses outside Bellows, in whatever folder the login shell gives it. */
interface DefaultAccount extends Omit<StoredAccount, 'folder' | 'origin'> {
  readonly folder: null;
  readonly origin: 'default';
}

export type Account = DefaultAccount | StoredAccount;

/** Every account: each CLI's default one, and those in `accounts.json`. */
export class Accounts {
  readonly #document: Document<{ accounts: StoredAccount[] }>;
  readonly #changed: () => void;

  constructor(host: Host, report: Report, changed: () => void) {
    this.#document = new Document(host, ACCOUNTS_DOCUMENT, accountsSchema, report);
    this.#changed = changed;
  }

  /** By CLI, the default one first. */
  get all(): Account[] {
    return adapters
      .filter((adapter) => adapter.accounts)
      .flatMap(({ kind }): Account[] => [
        {
          id: kind,
          name: DEFAULT_ACCOUNT,
          kind,
          machine: null,
          folder: null,
          origin: 'default',
          preset: null,
          variables: [],
        },
        ...this.#document.value.accounts.filter((account) => account.kind === kind),
      ]);
  }

  ofKind(kind: string): Account[] {
    return this.all.filter((account) => account.kind === kind);
  }

  byId(id: string): Account | undefined {
    return this.all.find((account) => account.id === id);
  }

  /** By name or id. Refuses with the choices. */
  find(nameOrId: string, kind?: string): Account {
    const choices = kind === undefined ? this.all : this.ofKind(kind);
    if (choices.length === 0) throw new Refusal(`A ${kind} agent has no account. Leave the account out.`);
    const byId = choices.filter(({ id }) => id === nameOrId.trim());
    const [account, ...others] = byId.length > 0 ? byId : choices.filter(({ name }) => sameName(name, nameOrId));
    if (!account) {
      const names = [...new Set(choices.map(({ name }) => name))].join(', ');
      const sort = kind === undefined ? 'account' : `${kind} account`;
      throw new Refusal(`There is no ${sort} named "${nameOrId}". Choose from ${names}, or add it first.`);
    }
    if (others.length > 0) throw new Refusal(`Several CLIs have an account named "${nameOrId}". Add --kind.`);
    return account;
  }

  add(account: StoredAccount): void {
    this.#document.update(({ accounts }) => ({ accounts: [...accounts, account] }));
    this.#changed();
  }

  remove(id: string): void {
    this.#document.update(({ accounts }) => ({ accounts: accounts.filter((account) => account.id !== id) }));
    this.#changed();
  }
}
