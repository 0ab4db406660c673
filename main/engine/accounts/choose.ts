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
