import type { AgentRecord } from '../../../app/agent/view';
import { Refusal } from '../../../app/refusal';
import { resolveSetting } from '../../../app/settings/resolve';
import type { Environment } from '../../machines/machine';
import type { Context } from '../context';
import { foundAccount } from './add';
import { configFolder, ownerOf, placeAs } from './place';
import type { Account } from './registry';

export interface Wish {
  readonly kind: string;
  readonly cwd: string;
  readonly project: string;
  /** The account's name or id, if the user gave one. */
  readonly account: string | undefined;
  readonly env: Environment;
}

/**
 * A new agent's account: the one whose folder its own variables name, the one asked for, the setting's, then the
 * default. It is undefined for a kind that has none, and not yet in the registry for a folder that is new.
 */
export async function chooseAccount(
  context: Context,
  { kind, cwd, project, account, env }: Wish,
): Promise<Account | undefined> {
  const { accounts, settings } = context;
  if (account === undefined && accounts.ofKind(kind).length === 0) return undefined;
  const setting = resolveSetting('account', settings.scopes, { project, kind }).value;
  const chosen = accounts.find(account ?? (setting || kind), kind);

  const folder = await configFolder(kind, await placeAs(context, chosen, cwd, env));
  // Another machine's own login is another account, with a plan of its own.
  const isThere = chosen.machine === context.site.filesOf;
  if (isThere && folder === (await configFolder(kind, await placeAs(context, chosen, cwd)))) return chosen;
  if (account !== undefined && chosen.origin !== 'default') {
    throw new Refusal(`Its variables name ${folder}, which is not the folder of "${chosen.name}". Leave one out.`);
  }
  return (await ownerOf(context, kind, folder)) ?? foundAccount(context, kind, folder);
}

/** The account that a carry-over leads to. The agent keeps its variables, and a folder that they name wins. */
export async function accountAfterMove(
  context: Context,
  record: AgentRecord,
  { kind, cwd, account: named }: Pick<Wish, 'kind' | 'cwd' | 'account'>,
): Promise<Account | undefined> {
  const account = named ?? (kind === record.kind ? record.account : undefined);
  // An agent of a kind that has no accounts goes by the kind's name.
  if (account === kind && context.accounts.ofKind(kind).length === 0) return undefined;
  const wish = { kind, cwd, project: record.project, account };
  const chosen = await chooseAccount(context, { ...wish, env: context.secrets.get(record.id) });
  if (kind === record.kind && chosen?.id !== (await chooseAccount(context, { ...wish, env: {} }))?.id) {
    throw new Refusal(`The variables of ${record.name} keep it on the account "${chosen?.name}". Choose another CLI.`);
  }
  return chosen;
}
