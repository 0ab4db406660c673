import { sameName } from '../../../app/agent/names';
import { Refusal } from '../../../app/refusal';
import type { Machine } from '../../machines/machine';
import { join } from '../../machines/paths';
import { on } from '../context';
import type { Parts } from '../handlers/handler';
import { isLoginPane } from './login';
import { supportOf } from './place';
import type { Account } from './registry';
import type { StoredAccount } from './stored';

/** Forgets an account and its keys. Returns its folder, unless Bellows made that and it held no conversation. */
export async function removeAccount({ context, roster }: Parts, account: Account): Promise<string | null> {
  const { accounts, secrets, settings, limits } = context;
  const { machine, site } = on(context, account.machine);
  const { id, name, kind } = account;
  if (account.origin === 'default') throw new Refusal(`The default account is ${kind}'s own, and cannot be removed.`);

  const holders = roster.everyone.filter(
    ({ record, facts }) => !record.archived && [record.account, facts.carryOver?.account].includes(id),
  );
  const users = holders.filter(({ record }) => !isLoginPane(record, account)).map(({ record }) => record.name);
  if (users.length > 0) throw new Refusal(`"${name}" is the account of ${users.join(', ')}. Archive them first.`);
  const chosen = settings.scopes.find(
    (scope) => scope.kind === kind && [id, name].some((each) => sameName(each, scope.values.account ?? '')),
  );
  if (chosen) {
    const where = chosen.project ? ` in ${chosen.project}` : '';
    throw new Refusal(`"${name}" is the account for new ${kind} agents${where}. Change that setting first.`);
  }

  accounts.remove(id);
  limits.forget(id);
  secrets.set(id, {});
  await Promise.all(holders.map((pane) => roster.archive(pane)));
  if (account.origin !== 'made' || site.down || (await hasConversations(machine, account))) return account.folder;
  await machine.remove(account.folder);
  return null;
}

async function hasConversations(machine: Machine, { kind, folder }: StoredAccount): Promise<boolean> {
  const held = await Promise.all(supportOf(kind).conversationFolders.map((name) => machine.list(join(folder, name))));
  return held.flat().length > 0;
}
